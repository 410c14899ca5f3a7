"""A cluster that is busy, loses its workers, or differs from the client."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import errands
import psutil
import pytest
from commands import ends_with_its_caller
from endless import LOST
from patience import PATIENCE, eventually
from samples import PENTAGON

from hatsolver import Game, InputError, batch, split
from hatsolver.answers.stops import Stop
from hatsolver.executors import versions
from hatsolver.executors.cluster import Cluster
from hatsolver.processes.budget import Budget

pytestmark = pytest.mark.slow

RUNS = {
    "batch": lambda **options: next(batch([Game("C4", 3)], **options)).result,
    "number": lambda **options: next(batch(["C4"], number=True, **options)).result,
    "split": lambda **options: split(PENTAGON, **options),
}


def our_tasks(cluster):
    return [key for key in list(cluster.scheduler.tasks) if key.startswith("hatsolver")]


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves the clocks of time limits on, and not Dask's."""
    skipped = []

    class Time:
        sleep = time.sleep

        def monotonic():
            return time.monotonic() + sum(skipped)

    for module in ("processes.clock", "processes.budget", "batches.attempts", "batches.schedule"):
        monkeypatch.setattr(f"hatsolver.{module}.time", Time)
    monkeypatch.setattr("hatsolver.search.intervals.time", Time)
    monkeypatch.setattr("hatsolver.executors.local.time", Time)
    return skipped.append


def test_waiting_behind_another_client_takes_none_of_the_limit(cluster, skip_ahead):
    from distributed import Event

    with cluster.get_client() as other, ThreadPoolExecutor() as threads:
        free = Event(client=other)
        held = [other.submit(free.wait, pure=False, workers=at) for at in other.nthreads()]
        eventually(lambda: all(other.run(lambda dask_worker: dask_worker.active_keys).values()))
        runs = [threads.submit(run, scheduler=cluster.scheduler_address) for run in RUNS.values()]
        try:
            eventually(lambda: len(our_tasks(cluster)) == len(runs))
            skip_ahead(10 * PATIENCE)
        finally:
            free.set()
        other.gather(held)
        results = [run.result() for run in runs]
    assert [result.reason for result in results] == [None] * 3
    assert all(result.seconds < 10 * PATIENCE for result in results)


def test_the_loss_of_the_last_worker_ends_at_the_limit(cluster, skip_ahead, caplog, monkeypatch):
    def never_end():
        from hatsolver.executors import cluster

        cluster.Local.run = cluster.Local.search = lambda *_: time.sleep(PATIENCE)

    monkeypatch.setattr("hatsolver.batches.schedule._MOST_TOGETHER", 1)  # a task on each worker
    address = cluster.scheduler_address
    with cluster.get_client() as client, ThreadPoolExecutor() as threads:
        client.run(never_end)
        rows = threads.submit(list, batch([LOST, "K2", "K3"], 3, scheduler=address))
        whole = threads.submit(split, PENTAGON, scheduler=address)
        eventually(lambda: len(our_tasks(cluster)) == 3)
        for nanny in cluster.workers.values():
            nanny.process.on_exit = None  # which would start another
            psutil.Process(nanny.pid).kill()
        eventually(lambda: caplog.text.count("waiting for a worker") == 2)
        eventually(lambda: skip_ahead(PATIENCE) or (rows.done() and whole.done()))
    for result in (whole.result(), *(row.result for row in rows.result())):
        assert "no worker left" in result.reason
        assert Stop.CRASH in result.stop


def test_a_task_that_never_answers_cannot_outlast_the_limit(cluster, skip_ahead, tmp_path):
    sign, budget = tmp_path / "sign", Budget.of(PATIENCE, 1, "4G")
    slots = Cluster(cluster.scheduler_address, None)
    try:
        job = (errands.hold_the_gil, (sign,))
        why = slots.run(job, budget, lambda: sign.exists() and skip_ahead(PATIENCE))
    finally:
        slots.close()
    assert why.stop == Stop.TIME
    assert eventually(lambda: not psutil.pid_exists(int(sign.read_text())))


def test_a_silent_task_stops_when_its_client_is_killed(cluster, tmp_path):
    sign = tmp_path / "sign"
    script = (
        "import errands, sys\n"
        "from hatsolver.executors.cluster import Budget, Cluster\n"
        "job = (errands.hold_the_gil, sys.argv[2:])\n"
        "Cluster(sys.argv[1], None).run(job, Budget.of(None, 1, '4G'), lambda: None)"
    )
    assert ends_with_its_caller(script, cluster.scheduler_address, sign)


def test_another_hatsolver_or_none_is_named(cluster, monkeypatch):
    def uninstall():
        sys.modules["hatsolver.executors.remote"] = None

    ours = versions.of_hatsolver()
    with monkeypatch.context() as patch:
        patch.setattr(versions, "of_hatsolver", lambda: "9.9")
        with pytest.raises(InputError) as refusal:
            RUNS["batch"](scheduler=cluster.scheduler_address)
    assert f"has hatsolver {ours}, and this machine has hatsolver 9.9" in str(refusal.value)
    with cluster.get_client() as client:
        client.run(uninstall)
    with pytest.raises(InputError, match="a Dask worker lacks this version of hatsolver"):
        RUNS["split"](scheduler=cluster.scheduler_address)


def test_what_dask_says_of_other_versions_is_passed_on(cluster, monkeypatch, caplog):
    from distributed import versions as of_dask

    real = of_dask.error_message

    def with_another_python(scheduler, *others, **options):
        scheduler = scheduler | {"packages": scheduler["packages"] | {"python": "3.99.0.final.0"}}
        return real(scheduler, *others, **options)

    monkeypatch.setattr(of_dask, "error_message", with_another_python)
    Cluster(cluster.scheduler_address, None).close()
    assert "3.99.0" in caplog.text

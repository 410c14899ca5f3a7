"""Folders that stand for /proc and /sys/fs/cgroup, as various systems lay them out."""

from math import inf

import pytest

from hatsolver import Game, batch, solve
from hatsolver.executors.choosing import executor_for
from hatsolver.processes import budget, cgroups
from hatsolver.processes.cgroups import Limits

pytestmark = pytest.mark.processes

G = 1 << 30
SYSTEMS = {
    "docker, version 2": (
        "0::/\n",
        {"cpu.max": "150000 100000", "memory.max": G, "memory.high": "max"},
        (1.5, G),
    ),
    "docker, version 1": (
        "4:memory:/docker/a1\n2:cpu,cpuacct:/docker/a1\n0::/\n",
        {
            "cpu,cpuacct/cpu.cfs_quota_us": 50000,
            "cpu,cpuacct/cpu.cfs_period_us": 100000,
            "memory/memory.limit_in_bytes": G,
        },
        (0.5, G),
    ),
    "SLURM, version 2": (
        "0::/slurm/job_7/step_0/task_0\n",
        {
            "slurm/cpu.max": "300000 100000",
            "slurm/job_7/memory.max": 3 * G,
            "slurm/job_7/memory.high": 2 * G,
            "slurm/job_7/step_0/memory.max": 8 * G,
            "slurm/job_7/step_0/task_0/memory.max": "max",
            "slurm/job_7/step_0/task_0/cpu.max": "max 100000",
            "slurm/job_8/memory.max": G,
        },
        (3, 2 * G),
    ),
    "SLURM, version 1": (
        "4:memory:/slurm/job_7/step_0\n2:cpu,cpuacct:/\n",
        {
            "cpu,cpuacct/cpu.cfs_quota_us": -1,
            "cpu,cpuacct/cpu.cfs_period_us": 100000,
            "memory/slurm/job_7/memory.limit_in_bytes": 2 * G,
            "memory/slurm/job_7/step_0/memory.limit_in_bytes": 9223372036854771712,
        },
        (inf, 2 * G),
    ),
    "no limits": ("0::/a\n", {"a/memory.max": "max", "a/cpu.max": ""}, (inf, inf)),
    "garbled": ("nonsense", {}, (inf, inf)),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_tightest_limits_are_found(system, tmp_path):
    groups, files, expected = SYSTEMS[system]
    files = {f"sys/fs/cgroup/{name}": f"{text}\n" for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cgroups.limits(tmp_path) == expected


def test_a_system_without_cgroups_has_no_limits(tmp_path):
    assert cgroups.limits(tmp_path) == (inf, inf)


def test_a_budget_keeps_within_the_limits(monkeypatch):
    monkeypatch.setattr(cgroups, "limits", lambda: Limits(0.5, G))
    default, given = budget.Budget.of(None, None, "4G"), budget.Budget.of(None, 3, "100M")
    assert (default.workers, given.workers) == (1, 3)
    assert G / 2 < default.memory < G
    assert (default.memory_asked, given.memory) == (4 * G, 100 << 20)


def test_a_game_too_large_for_the_container_is_not_started(monkeypatch):
    monkeypatch.setattr(cgroups, "limits", lambda: Limits(inf, G))
    game = Game("K7", 7)
    (row,) = batch([game], engine="cpsat")
    for result in (solve(game, engine="cpsat"), row.result):
        assert "would need" in result.reason


def test_a_small_container_runs_fewer_games_at_once(monkeypatch):
    monkeypatch.setattr(cgroups, "limits", lambda: Limits(inf, G / 4))
    with executor_for(None, None) as executor:
        assert executor.slots() == 1

"""CaDiCaL, run a slice at a time, with its proof streamed to disk."""

import math
import os
import tempfile
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import IO, Self

import numpy as np
import pysolvers
import zstandard
from pysat.solvers import Cadical195

from hatmodels.answers.refutation import Proof
from hatmodels.arrays import Flags
from hatsolver.processes.progress import Progress
from hatsolver.saving.refutations import MAX_INLINE_BYTES

_EFFORT_A_SLICE = 0.2
_EFFORT_A_CLAUSE = 1.5e-6  # to load it
_EFFORT_A_CONFLICT = 1e-5  # in a small formula
_CLAUSES_THAT_DOUBLE_A_CONFLICT = 30_000
_EFFORT_A_PROPAGATION = 1e-7


class Cadical:
    """One solver, to be used in a `with` block. `options` are CaDiCaL's own."""

    def __init__(
        self, clauses: Iterable[list[int]], *, prove: bool = False, **options: int
    ) -> None:
        self._solver = Cadical195()
        self._solver.configure(options | {"lrat": int(prove), "quiet": 1})
        self._trace: IO[bytes] | None = None
        if prove:
            # The file has no name, so not even a killed process leaves it behind.
            self._trace = tempfile.TemporaryFile()  # noqa: SIM115
            self._tracer = pysolvers.cadical195_tracepr(self._solver.cadical, self._trace)
        self._clauses, self._reported = 0, 0.0
        add, handle = pysolvers.cadical195_add_cl, self._solver.cadical
        for clause in clauses:
            add(handle, clause)
            self._clauses += 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.prfile = self._trace  # so that python-sat closes it after the solver
        self._solver.delete()

    def add(self, clause: list[int]) -> None:
        pysolvers.cadical195_add_cl(self._solver.cadical, clause)
        self._clauses += 1

    def step(self, conflicts: int, assumed: Sequence[int] = ()) -> bool | None:
        """Whether the clauses and these literals can hold, or None if the conflicts run out."""
        self._solver.conf_budget(conflicts)
        satisfiable: bool | None = self._solver.solve_limited(assumed)
        return satisfiable

    def effort(self) -> float:
        """The work done since this was last asked."""
        stats = self._solver.accum_stats()
        slowdown = 1 + self._clauses / _CLAUSES_THAT_DOUBLE_A_CONFLICT
        total = _EFFORT_A_CLAUSE * self._clauses
        total += _EFFORT_A_CONFLICT * stats["conflicts"] * slowdown
        total += _EFFORT_A_PROPAGATION * stats["propagations"]
        effort, self._reported = total - self._reported, total
        return float(effort)

    def run(self, activity: str, most: float = math.inf) -> Generator[Progress, None, bool | None]:
        """Whether the clauses can be satisfied, or None if that much effort did not tell."""
        conflicts, satisfiable = 1000, None
        while most > 0 and (satisfiable := self.step(conflicts)) is None:
            effort = self.effort()
            most -= effort
            conflicts = max(1000, min(2 * conflicts, int(conflicts * _EFFORT_A_SLICE / effort)))
            yield Progress(activity, effort)
        return satisfiable

    def core(self) -> list[int]:
        """After a step that failed, some of its assumed literals that cannot all hold."""
        return list(self._solver.get_core() or ())

    def allows(self, literals: list[int]) -> bool:
        """False if a short search shows that these cannot all be true."""
        return self.step(100, literals) is not False

    def assignment(self, variables: int) -> Flags:
        """The value of each Boolean, by its number."""
        values = np.zeros(variables + 1, np.bool_)
        literals = np.array(self._solver.get_model(), np.int64)
        values[literals[(literals > 0) & (literals <= variables)]] = True
        return values

    def proof(self, folder: Path) -> Proof:
        """The LRAT proof of a refutation, compressed. A long one goes to a file in the folder."""
        assert self._trace is not None
        pysolvers.flushpr(self._tracer)
        size = self._trace.seek(0, os.SEEK_END)
        # CaDiCaL does not report a write that failed, so find out if the disk is full.
        self._trace.write(bytes(1 << 13))
        self._trace.truncate(size)
        self._trace.seek(0)
        compressor = zstandard.ZstdCompressor(level=1)
        if size <= MAX_INLINE_BYTES:
            return Proof(compressor.compress(self._trace.read()))
        folder.mkdir(mode=0o700, exist_ok=True)
        path = folder / f"{os.urandom(8).hex()}.lrat.zst"
        with path.open("xb") as file:
            compressor.copy_stream(self._trace, file)
        return Proof(path)

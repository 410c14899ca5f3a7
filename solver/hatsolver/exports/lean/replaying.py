"""A SAT proof as Lean replays it: lemmas/Propagation.lean, or lemmas/Native.lean."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.errors import InternalError, TooLargeError
from hatsolver.exports.lean.encoding import Demand, Encoding
from hatsolver.exports.lean.solving import Trimmed, refute
from hatsolver.exports.lean.source import Source
from hatsolver.exports.lean.steps.costs import hats_listed
from hatsolver.exports.lean.steps.shearer import prove_exclusive
from hatsolver.exports.lean.syntax import DECIDE, NATIVE, boolean, listed, numbers, packed, rows

# Work is counted in steps of unit propagation, of which the kernel takes about 5,000 a second.
_WORK_A_CLAUSE = 100  # to test that its rule gives it
_WORK_A_THEOREM = 25_000  # the kernel remembers all that it has worked out within one
_LONG_WORK = 200_000
_MOST_KERNEL_WORK = 1_500_000
_MOST_KERNEL_CONFLICTS = 100_000
_MOST_NATIVE_CONFLICTS = 3_000_000


def prove_impossible(source: Source, demands: Sequence[Demand]) -> tuple[Demand, str]:
    """Refute whichever demand is quickest. The theorem says that `Game.Allows` fails for it."""
    most = _MOST_NATIVE_CONFLICTS if source.may_compile else _MOST_KERNEL_CONFLICTS
    proof = refute([Encoding(demand) for demand in demands], most)
    work = proof.steps + _WORK_A_CLAUSE * len(proof.given) if proof else inf
    native = source.runs_natively(work, _LONG_WORK, _MOST_KERNEL_WORK)
    if proof is None:
        raise TooLargeError(f"no proof for Lean was found in {most:,} conflicts")
    source.use("Native" if native else "Propagation")
    return proof.encoding.demand, _Replay(source, proof, native).prove()


class _Replay:
    """The variables are numbered anew, since the kernel has a bit for each of their literals."""

    def __init__(self, source: Source, proof: Trimmed, native: bool) -> None:
        self._source, self._proof, self._native = source, proof, native
        self._demand = proof.encoding.demand
        self._game = source.game(self._demand.board)
        given = [np.array(proof.encoding.clauses[number], np.int32) for number in proof.given]
        every = [*given, *proof.learned]
        self._variables = np.unique(np.concatenate(every) // 2)
        literals = np.zeros(2 * len(proof.encoding.variables), np.int32)
        literals[2 * self._variables] = 2 * np.arange(len(self._variables))
        literals[1::2] = literals[::2] + 1
        self._clauses: list[Ints] = [literals[clause] for clause in every]
        self._given = len(given)

    def prove(self) -> str:
        source, demand = self._source, self._demand
        listed_clauses = self._clauses[: self._given] if self._native else self._clauses
        clauses = self._rows("clauses", [clause.tolist() for clause in listed_clauses])
        formula = self._formula(clauses)
        follows = self._rules_hold(formula)
        refuted = self._natively(clauses) if self._native else self._in_the_kernel(clauses)
        exclusive = prove_exclusive(source, demand.board, demand.tight)
        claim = f"{self._game}.Allows {boolean(demand.won)} {listed(demand.budgets)} → False"
        decide = NATIVE if self._native else DECIDE
        proof = f"{formula}.refutes {follows} {exclusive} {refuted} {decide}"
        return source.theorem("refuted", claim, proof)

    def _rows(self, stem: str, lists: Sequence[Sequence[int]]) -> str:
        return self._source.data(stem, "Rows", rows(lists), compiled=self._native)

    def _formula(self, clauses: str) -> str:
        encoding = self._proof.encoding
        meanings = list(encoding.variables)
        fields = {
            "budgets": listed(self._demand.budgets),
            "roots": listed(encoding.roots),
            "sums": self._rows("sums", encoding.sums()),
            "prices": listed(map(listed, encoding.prices)),
            "symmetries": listed(own.text for own in self._demand.symmetries),
            "order": self._rows("order", [[v, *hats_listed(hats)] for v, hats in encoding.order]),
            "depth": len(encoding.order),
            "meanings": self._rows("meanings", [meanings[x] for x in self._variables]),
            "clauses": clauses,
            "rules": self._rows("rules", [encoding.rules[number] for number in self._proof.given]),
        }
        value = "{\n" + "".join(f"  {name} := {term},\n" for name, term in fields.items()) + "  }"
        return self._source.data("formula", "Formula", value, compiled=self._native)

    def _rules_hold(self, formula: str) -> str:
        demand, given = self._demand, self._given
        claim = f"{formula}.follows {self._game} {boolean(demand.won)} {boolean(demand.tight)} 0"
        if self._native:
            return self._source.theorem("follow", f"{claim} {given}", NATIVE)
        follows = self._source.theorem("follow", f"{claim} 0", "rfl")
        for start in range(0, given, step := _WORK_A_THEOREM // _WORK_A_CLAUSE):
            count = min(step, given - start)
            proof = f"Formula.follows_add {follows} {count} {DECIDE}"
            follows = self._source.theorem("follow", f"{claim} {start + count}", proof)
        return follows

    def _in_the_kernel(self, clauses: str) -> str:
        source, known = self._source, self._given
        literals, count = 2 * len(self._variables), len(self._clauses) + 1
        follow = f"(Propagation.Follow.refl {clauses} {known})"
        for batch in self._batches():
            hints = numbers(packed(digits, literals * count) for digits in batch)
            known += len(batch)
            hints = source.data("hints", "Numbers", hints)
            proof = f"{follow}.add {len(batch)} {literals} {count} {hints} {DECIDE}"
            follow = source.theorem(
                "learned", f"Propagation.Follow {clauses} {self._given} {known}", proof
            )
        return f"({follow}.unsatisfiable {DECIDE})"

    def _batches(self) -> Iterator[list[list[int]]]:
        """For each learned clause, a digit for each hint, with the literal that it forces."""
        clauses = [frozenset(clause.tolist()) for clause in self._clauses]
        literals = 2 * len(self._variables)
        batch: list[list[int]] = []
        work = 0
        for learned, hints in zip(clauses[self._given :], self._proof.hints, strict=True):
            false, digits = set(learned), []
            for number in hints.tolist():
                left = clauses[number] - false
                forced = min(left or clauses[number])
                if len(left) > 1:
                    raise InternalError("a step of the SAT proof is no unit propagation")
                digits.append(forced + literals * (number + 1))
                false.add(forced ^ 1)
                if not left:
                    digits.append(forced)
                    break
            batch.append(digits)
            if (work := work + len(digits)) > _WORK_A_THEOREM:
                yield batch
                batch, work = [], 0
        if batch:
            yield batch

    def _natively(self, clauses: str) -> str:
        """The proof is text LRAT, which counts clauses and variables from 1."""
        lines = []
        for at, hints in enumerate(self._proof.hints, start=self._given):
            literals = self._clauses[at]
            signed = (literals // 2 + 1) * (1 - literals % 2 * 2)
            lines.append(
                " ".join(map(str, [at + 1, *signed.tolist(), 0, *(hints + 1).tolist(), 0]))
            )
        text, numerals = self._source.name("lrat"), "\n".join(lines)
        self._source.declarations.append(f'def {text} : String := "{numerals}\n"')
        return f"(unsatisfiable_of_lrat {clauses} {self._given} {text} {NATIVE})"

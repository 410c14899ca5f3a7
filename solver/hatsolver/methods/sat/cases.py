"""Refute a game case by case. A case that is too hard is split again.

Symmetry breaking leaves few ways to fill in the first Booleans of its order, and a fresh solver
refutes each of them far sooner than one solver refutes them all.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from hatmodels.answers.refutation import Proof
from hatmodels.encodings import clausal, textbook
from hatmodels.encodings.cases import Case, inside, outside
from hatmodels.encodings.clausal import Choices
from hatmodels.encodings.formula import Clauses, to_clauses
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.game import Game
from hatsolver.check.clauses.cases import CaseProof, Cases
from hatsolver.check.clauses.clausal import FREE_LITERALS_A_CASE, Clausal
from hatsolver.methods.sat import engine as sat
from hatsolver.methods.sat.cadical import Cadical
from hatsolver.methods.sat.choices import worth_eliminating
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Loss, Win

_ACTIVITY = "cases"
_MOST_FIRST_CASES = 400
_MOST_LATER_CASES = 12
_MOST_NEW_BOOLEANS = 100
_EFFORT_A_LOOK = 1e-3  # at the two parts of a case
_FIRST_EFFORT = 4.0
_MOST_EFFORT = 16.0  # so that a run of a minute always gets somewhere


@dataclass(frozen=True)
class Branch:
    """A case, how many splits led to it, and its share of the whole if splits are even."""

    case: Case = Case((), ())  # noqa: RUF009
    depth: int = 0
    share: Fraction = Fraction(1)

    def into(self, cases: Sequence[Case]) -> list["Branch"]:
        return [Branch(case, self.depth + 1, self.share / len(cases)) for case in cases]


# A case is refuted, or holds a win, or gives way to those of its parts that are possible.
Finding = Proof | Win | list[Case]


@dataclass(frozen=True)
class Split:
    game: Game
    choices: Choices
    context: Context

    @cached_property
    def _shared(self) -> Clauses:
        return to_clauses(clausal.encode(self.game, self.choices))

    def work_on(self, branch: Branch) -> Generator[Progress, None, Finding]:
        """The whole game is split at once. Any other case is tried first."""
        clauses = inside(self._shared, branch.case)
        with sat.solver_for(clauses, self.context) as solver:
            satisfiable = yield from solver.run(_ACTIVITY, _effort_at(branch.depth))
            if satisfiable is None:
                if parts := (yield from self._parts(branch)):
                    return parts
                satisfiable = yield from solver.run(_ACTIVITY)
            if satisfiable:
                return Win("cases", sat.tables_of(self.game, solver))
            yield Progress(_ACTIVITY, solver.effort())
            return solver.proof(self.context.scratch)

    def _parts(self, branch: Branch) -> Generator[Progress, None, list[Case]]:
        """Fill in more of the order, while the ways that pass a quick look are few enough."""
        most = _MOST_LATER_CASES if branch.depth else _MOST_FIRST_CASES
        cases, filled = [branch.case], len(branch.case.literals)
        with Cadical(self._rules_of_tables()) as solver:
            for boolean in self.choices.order[filled : filled + self._next_booleans(branch)]:
                longer = [
                    part
                    for case in cases
                    for part in (
                        Case((*case.true, boolean), case.false),
                        Case(case.true, (*case.false, boolean)),
                    )
                    if solver.allows(part.literals)
                ]
                yield Progress(_ACTIVITY, _EFFORT_A_LOOK * len(cases) + solver.effort())
                if len(longer) > most:
                    break
                cases = longer
        return cases if len(cases) > 1 else []

    def _next_booleans(self, branch: Branch) -> int:
        """The first split stops where the rare player's guesses of color 0 end."""
        if branch.depth or not self.choices.rare:
            return _MOST_NEW_BOOLEANS
        table = set(Numbering(self.game).table(self.choices.rare[0])[:, 0].tolist())
        return len(table.intersection(self.choices.order))

    def _rules_of_tables(self) -> Clauses:
        """What symmetry and rarity ask of the tables, whatever deals they win."""
        formula = textbook.tables_are_filled(numbering := Numbering(self.game))
        clausal.keep_one_of_each_kind(formula, numbering, self.choices)
        return to_clauses(formula)

    def outside(self, cases: Sequence[Case]) -> Generator[Progress, None, Proof | Win]:
        """Prove that these cases leave nothing out, which is no harder than listing them was."""
        with sat.solver_for(outside(self._shared, cases), self.context) as solver:
            if (yield from solver.run(_ACTIVITY)):
                return Win("cases", sat.tables_of(self.game, solver))
            return solver.proof(self.context.scratch)

    def refutation(self, refuted: Sequence[tuple[Case, Proof]], outside: Proof) -> Loss:
        cases, proofs = zip(*refuted, strict=True)
        if cases == (Branch.case,):  # there was nothing to split
            return Loss("cases", Clausal(self.choices, proof=proofs[0]))
        parts = tuple(CaseProof(proof=proof) for proof in (*proofs, outside))
        return Loss("cases", Cases(self.choices, cases, parts=parts))


def _effort_at(depth: int) -> float:
    """Before a case is split. It grows, since a split may not make its parts any easier."""
    return min(_FIRST_EFFORT * 2.0 ** (depth - 1), _MOST_EFFORT) if depth else 0.0


def can_be_checked(game: Game) -> bool:
    """Half of the checker's allowance is left for breaking symmetries."""
    return 2 * clausal.literal_bound(game, Choices(worth_eliminating(game))) <= FREE_LITERALS_A_CASE

"""Turn the certificate of one game into a certificate for another. It still has to be checked."""

from dataclasses import dataclass, replace
from typing import cast

from hatmodels.answers.verdicts import Evidence
from hatmodels.constructions import Part, Product, Vacuous
from hatsolver.answers.result import Result
from hatsolver.check.reductions.supergame import Supergame
from hatsolver.check.refutations import evidence_of
from hatsolver.check.registry import Refutation
from hatsolver.methods.symmetry.placing import Placing
from hatsolver.methods.wins.scaling import scaled_down
from hatsolver.scheduling.searches import Answer, Loss, Win, methods
from hatsolver.store.isomorphism import Outline, embedding, isomorphism

ISOMORPHIC = "isomorphic"
MONOTONICITY = "monotonicity"


@dataclass(eq=False)
class Known:
    """A game with its strategy or refutation."""

    outline: Outline
    result: Result
    stored: bool = False  # it was read from a store
    checked: bool = False  # by this run, and so a store has it by now

    @property
    def cites_theorem(self) -> bool:
        refutation = self.result.refutation
        return refutation is not None and evidence_of(refutation) is Evidence.THEOREM


def _to_isomorphic(known: Known, asked: Outline) -> Answer | None:
    """The answer for the same game under other names, or with its players in another order."""
    result = known.result
    if known.outline.key != asked.key:
        ends = (known.outline, asked) if result.strategy else (asked, known.outline)
        placing = isomorphism(*ends)
        return None if placing is None else _transferred(result, asked, placing, ISOMORPHIC)
    method = result.method if known.stored else methods([ISOMORPHIC, result.method])
    if result.strategy:
        return Win(method, replace(result.strategy.construction, game=asked.game))
    return Loss(method, cast("Refutation", result.refutation))  # unchecked, like any search's


def by_monotonicity(known: Known, asked: Outline) -> Answer | None:
    """A win serves an easier game, a loss a harder one, and both an isomorphic one."""
    if answer := _to_isomorphic(known, asked):
        return answer
    if known.result.strategy:
        placing = place_of_win(known.outline, asked)
    else:
        placing = embedding(asked, known.outline)
    return None if placing is None else _transferred(known.result, asked, placing, MONOTONICITY)


def place_of_win(won: Outline, asked: Outline) -> Placing | None:
    """Where a game that wins fits into another, as it is or scaled up."""
    if placing := embedding(won, asked):
        return placing
    hosts = scaled_down(asked.game) if won.game.all_deals and asked.is_small else ()
    return next(filter(None, (embedding(won, Outline(host)) for host in hosts)), None)


def _transferred(result: Result, asked: Outline, placing: Placing, reason: str) -> Answer:
    method = methods([reason, result.method])
    if result.strategy:
        strategy = result.strategy.construction
        if isinstance(strategy, Vacuous) and reason == ISOMORPHIC:
            return Win(method, Vacuous(asked.game, tuple(placing[v] for v in strategy.players)))
        return Win(method, Product(asked.game, (Part(placing, strategy),)))
    assert result.refutation is not None
    return Loss(method, Supergame(result.game, placing, parts=(result.refutation,)))

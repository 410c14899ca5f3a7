"""Whole answers as text, as the commands print them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from hatmodels.answers.objective import Objective
from hatmodels.answers.verdicts import Evidence, Verdict
from hatmodels.constructions import Tables
from hatmodels.games.game import Game
from hatmodels.words import big, counted
from hatsolver.answers.frontier import Frontier
from hatsolver.answers.result import HatNumber, Result
from hatsolver.answers.score import Score
from hatsolver.wording.games import deal_lines, describe_game, describe_graph, single_color_lines
from hatsolver.wording.layout import aligned, wrapped
from hatsolver.wording.strategies import strategy_lines
from hatsolver.wording.wins import explain_win

_MOST_SHOWN_DEALS = 40


def answer_lines(
    answer: Result | HatNumber | Score | Frontier, as_formulas: bool = False
) -> Iterable[str]:
    if isinstance(answer, Result):
        return _result_lines(answer, as_formulas)
    if isinstance(answer, Score):
        return _score_lines(answer)
    if answer.game is None:  # a file with no result in it does not name its game
        return [f"unknown: {answer.reason}"]
    if isinstance(answer, HatNumber):
        return _number_lines(answer.game, answer)
    return _frontier_lines(answer.game, answer)


def _result_lines(result: Result, as_formulas: bool) -> Iterator[str]:
    yield describe_game(result.game)
    yield verdict_line(result)
    yield from single_color_lines(result.game)
    if result.verdict is Verdict.UNKNOWN:
        yield from wrapped(_attempt_lines(result))
        yield from _obstruction_lines(result)
        return
    yield ""
    if evidence := evidence_lines(result):
        yield from (*wrapped(evidence), "")
    if result.strategy and not result.vacuous:
        yield from strategy_lines(result.strategy, as_formulas)
    yield checked_line(result)


def _attempt_lines(result: Result) -> Iterator[str]:
    if miss := result.best:
        deals, lost = counted(miss.deal_count, "deal"), miss.deal_count - miss.won
        yield f"Nearest miss: {miss.won:,} of {deals} won, {lost:,} lost."
    going = [f"{each.name} {each.effort:.1f} s" for each in result.tried if not each.exhausted]
    lists = {"Tried": going, "Exhausted": [each.name for each in result.tried if each.exhausted]}
    if result.tried:
        yield " ".join(f"{title}: {', '.join(names)}." for title, names in lists.items() if names)


def _obstruction_lines(result: Result) -> Iterator[str]:
    if not result.obstruction:
        return
    game, deals = result.game, result.obstruction.details.get("deals", [])
    yield ""
    if 0 < len(deals) <= _MOST_SHOWN_DEALS:
        lost = "this deal" if len(deals) == 1 else f"one of these {len(deals)} deals"
        yield f"Every strategy of that form loses {lost}, with a column for each player:"
        yield from (*deal_lines(game, deals), "")
    yield "Checked a proof that no strategy of that form wins."


def verdict_line(result: Result) -> str:
    if result.verdict is Verdict.UNKNOWN:
        return f"unknown: {result.reason} ({result.seconds:.2f} s)"
    claim = "no strategy wins every deal"
    if result.verdict is Verdict.WIN:
        claim = "a strategy wins every deal"
    if result.vacuous:
        claim = f"vacuous, since {_no_deal(result.game)}"
    return f"{result.verdict}: {claim} ({result.method}, {result.seconds:.2f} s)"


def _no_deal(game: Game) -> str:
    lack = "deal meets the condition" if game.where else "proper deal exists with so few colors"
    return f"no {lack}"


def evidence_lines(result: Result) -> list[str]:
    """Why the verdict holds."""
    if result.refutation:
        from hatsolver.wording.losses import explain_loss  # here, since it loads every step

        return explain_loss(result.game, result.refutation)
    if result.strategy and not isinstance(result.strategy.construction, Tables):
        return explain_win(result.strategy.construction)
    return []


def checked_line(result: Result) -> str:
    if result.evidence is Evidence.THEOREM:
        return "Evidence: theorem. It is cited, not checked; --certify searches for a proof."
    if result.evidence is Evidence.SOLVER:
        return "Evidence: solver. This is the solver's word, with no proof."
    if result.deal_count:
        return f"Evidence: certificate. Checked all {counted(result.deal_count, 'deal')}."
    kind = "construction" if result.strategy else "refutation"
    return f"Evidence: certificate. Checked each step of the {kind}."


def _number_lines(game: Game, found: HatNumber) -> Iterator[str]:
    value = f"at least {found.low}" if found.high is None else f"from {found.low} to {found.high}"
    yield (
        f"the hat number is {found.low if found.exact else value} ({found.seconds:.2f} s), "
        f"for {describe_graph(game)}"
    )
    if found.reason:
        yield f"Not closed: {found.reason}"
    for end in found.results:
        yield from ("", describe_game(end.game))
        yield from wrapped([verdict_line(end), *evidence_lines(end), checked_line(end)], "  ")


def _frontier_lines(game: Game, found: Frontier) -> Iterator[str]:
    vectors = counted(found.vector_count, "color vector")
    yield f"{describe_graph(game)}, {vectors} ({found.seconds:.2f} s)"
    if found.reason:
        yield f"Not complete: {big(found.open_count)} are undecided: {found.reason}"
    so_far = "" if found.complete else " so far"
    lists = {"Maximal wins": found.maximal_wins, "Minimal losses": found.minimal_losses}
    for title, results in lists.items():
        yield from ("", f"{title}{so_far}: {len(results) or 'none'}")
        rows = [[*map(str, each.game.colors), each.evidence, each.method] for each in results]
        if rows:
            yield from aligned(
                [[*(f"{name}:" for name in game.players), "evidence", "method"], *rows]
            )


def _score_lines(score: Score) -> Iterator[str]:
    yield describe_game(score.game)
    yield from single_color_lines(score.game)
    yield from wrapped(_summary(score))
    if score.certificate:
        from hatsolver.wording.losses import explain_bound

        objective = Objective(score.objective == "worst", score.weighted)
        why = explain_bound(score.game, objective, score.certificate)
        yield from ("", *wrapped(why.splitlines()))
    if score.strategy and score.deal_count:
        yield ""
        if not isinstance(score.strategy.construction, Tables):
            yield from (*wrapped(explain_win(score.strategy.construction)), "")
        yield from (*strategy_lines(score.strategy), *wrapped([_evidence(score)]))


def _summary(score: Score) -> Iterator[str]:
    seconds = f"{score.seconds:.2f} s"
    if score.deal_count == 0:
        yield f"vacuous: {_no_deal(score.game)} ({seconds})"
        return
    unit = "draws" if score.weighted else "deals"
    if score.won is None or score.deal_count is None or score.fraction is None:
        yield f"unknown: no strategy was counted: {score.reason} ({seconds})"
    else:
        exact = f"{score.fraction} or " if 1 < score.fraction.denominator < 10**18 else ""
        deals, so_far = f"{_count(score.deal_count)} {unit}", " so far" * (score.won != score.bound)
        figures = f"{_count(score.won)} of {deals} won, {exact}{_percent(score.fraction)}"
        if score.game.score:
            figures = f"a mean score of {exact}{float(score.fraction):.6g} over {deals}"
        yield f"{score.objective}{so_far}: {figures} ({score.method}, {seconds})"
    beyond = "wins fewer" if score.objective == "worst" else "wins more"
    bound = score.bound is not None and _count(score.bound)
    if score.game.score and score.bound is not None and score.deal_count:
        beyond = "scores less" if score.objective == "worst" else "scores more"
        bound = f"{Fraction(score.bound, score.deal_count)} on average"
    if score.optimal:
        yield f"optimal: no strategy {beyond} ({score.bound_method})"
    elif bound:
        yield f"bound: no strategy {beyond} than {bound} ({score.bound_method})"
        if score.won is not None:
            yield ": ".join(filter(None, ["not proved optimal", score.reason]))
    if score.weighted:
        yield "Weighted: the share is the probability for random hats that meet the rules."
    elif score.game.supply is not None:
        yield "Each distinct deal counts once; --weighted gives the probability for random draws."


def _percent(share: Fraction) -> str:
    text = f"{float(100 * share):.4f}".rstrip("0").rstrip(".")
    return f"nearly {text}%" if text in ("0", "100") and share.denominator > 1 else f"{text}%"


def _count(deals: int) -> str:
    """A score and its bound may differ only in late digits."""
    return f"{deals:,}" if deals < 10**40 else big(deals)


def _evidence(score: Score) -> str:
    if score.bound_evidence is Evidence.SOLVER:
        return "Evidence: the strategy was checked. The bound is the solver's word, with no proof."
    return "Evidence: certificate. Checked the strategy's score and the bound."

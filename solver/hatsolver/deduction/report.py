"""A deduction as text for people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from textwrap import indent

from hatmodels.words import agreeing, big, counted, listed
from hatsolver.deduction.findings import AllDeals, DealOutcome, Explanation, PuzzleFindings, Round
from hatsolver.deduction.wording import (
    as_typed_and_read,
    called,
    deal_in_words,
    deals_counted,
    setting_in_words,
)
from hatsolver.wording.layout import aligned

SHOWN_BY_DEFAULT = 40
_WIDEST_TABLE = 12


class Deduction(PuzzleFindings):
    """The answer to a puzzle: its findings, which print as a report."""

    def __str__(self) -> str:
        return report(self)


def report(found: PuzzleFindings, shown: int = SHOWN_BY_DEFAULT) -> str:
    """The findings, with at most `shown` deals in each list."""
    puzzle = found.puzzle
    sections: list[Iterable[str]] = [filter(None, [puzzle.title, *setting_in_words(puzzle)])]
    if found.statements:
        sections.append(_story(found, shown))
    if found.deal is None or (found.statements and (found.possible[-1] or shown + 1) <= shown):
        sections.append(_remaining(found, shown))
    if found.statements or (found.deal is None and found.all_deals is None):
        sections.append(_conclusions(found))
    if found.rounds is not None:
        sections.append(_play(found, found.rounds))
    if found.all_deals is not None:
        sections.append(_all_deals(found, found.all_deals, shown))
    if found.claims:
        sections.append(_claims(found))
    if found.why_incomplete:
        sections.append([f"The answer is not complete: {found.why_incomplete}."])
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _left(played: Round) -> str:
    return "" if played.possible is None else f" {deals_counted(played.possible)} left."


def _story(found: PuzzleFindings, shown: int) -> Iterator[str]:
    if found.possible[0] is not None:
        yield f"At the start: {deals_counted(found.possible[0])}."
    for number, removal in enumerate(found.statements, 1):
        said = f"{number}. {as_typed_and_read(found.puzzle, found.puzzle.story[number - 1])}"
        left = found.possible[number]
        if removal.removed is None or left is None:
            yield f"{said}." if left is None else f"{said}: leaves {deals_counted(left)}."
            continue
        removed = deals_counted(removal.removed) if removal.removed else "none"
        yield f"{said}: removes {removed}, leaving {big(left, precise=True)}."
        deals = removal.deals[:shown]
        yield from (f"     {deal_in_words(deal)}" for deal in deals)
        if 0 < len(deals) < removal.removed:
            yield f"     and {big(removal.removed - len(deals), precise=True)} more, not shown"


def _remaining(found: PuzzleFindings, shown: int) -> Iterator[str]:
    total, deals = found.possible[-1], found.remaining[:shown]
    if total is None:
        yield "Some of the deals that fit:" if deals else "No deal is sure to fit."
    else:
        verb = agreeing(total, "fits", "fit") + (" the story" if found.statements else " the hats")
        cut = f" too many to print, so only {len(deals)} are shown." if len(deals) < total else ""
        yield f"{deals_counted(total)} {verb}{f':{cut}' if deals else '.'}"
    if len(found.puzzle.players) > _WIDEST_TABLE or not deals:
        yield from (f"  {deal_in_words(deal)}" for deal in deals)
    else:
        yield from aligned([found.puzzle.players, *deals])


def _conclusions(found: PuzzleFindings) -> Iterator[str]:
    if found.in_common:
        yield f"In every deal that fits: {'; '.join(found.in_common)}."
    elif not found.why_incomplete:
        yield "The deals that fit agree on nobody's hat."
    if found.knows:
        yield f"Who knows their own hat in all of them: {listed(map(called, found.knows))}."
    elif not found.why_incomplete:
        yield "No player knows their own hat in every one of them."
    if found.deal is None:
        yield from _reasons(found.explanations, 2, several=found.possible[-1] != 1)


def _play(found: PuzzleFindings, rounds: list[Round]) -> Iterator[str]:
    yield f"The deal {deal_in_words(found.deal or [])}, {_manner(found)}:"
    silence = "nobody knows"
    for silent, run in groupby(rounds, key=lambda played: not played.says):
        stretch = list(run)
        if silent and len(stretch) > 5:
            span = f"Rounds {stretch[0].round} to {stretch[-1].round}"
            yield f"  {span}: {silence}.{_left(stretch[-1])}"
            continue
        for played in stretch:
            yield f"  Round {played.round}: {_who_says(played.says) or silence}.{_left(played)}"
            yield from _reasons([e for e in found.explanations if e.round == played.round])
        if not silent:
            silence = "nobody else knows"
    if silent_players := _silent(found, found.first_knows or {}):
        yield f"  {silent_players}."
    yield from _reasons([e for e in found.explanations if e.round is None])


def _manner(found: PuzzleFindings) -> str:
    quietly = ", and naming no hats" if found.puzzle.quietly else ""
    return f"with players answering {'in turn' if found.puzzle.in_turn else 'all at once'}{quietly}"


def _who_says(says: Mapping[str, str]) -> str:
    by_hat = defaultdict(list)
    for player, hat in says.items():
        by_hat[hat].append(called(player))
    parts = [
        f"{listed(players)} {agreeing(len(players), 'knows', 'know')} ({hat})"
        for hat, players in by_hat.items()
    ]
    return "; ".join(parts)


def _reasons(
    explanations: list[Explanation], margin: int = 4, several: bool = False
) -> Iterator[str]:
    for told in explanations:
        if told.like is None:
            alike = listed(called(o.player) for o in explanations if o.like == told.player)
            who = f"{called(told.player)} reasons" + (f" (and likewise {alike}):" if alike else ":")
            if several:
                who = f"For example, in the deal {deal_in_words(told.deal)}, {who}"
            yield " " * margin + who
            yield indent(told.text, " " * (margin + 2))


def _silent(found: PuzzleFindings, first_knows: Mapping[str, int | None]) -> str:
    players = [called(player) for player, number in first_knows.items() if number is None]
    if not players or found.why_incomplete:
        return ""
    if found.puzzle.rounds is not None:
        verb = agreeing(len(players), "does", "do")
        return f"{listed(players)} {verb} not know within {counted(found.puzzle.rounds, 'round')}"
    return f"{listed(players)} never {agreeing(len(players), 'knows', 'know')}"


def _all_deals(found: PuzzleFindings, played: AllDeals, shown: int) -> Iterator[str]:
    yield f"Who knows when in each deal, {_manner(found)}:"
    outcomes = played.outcomes[:shown]
    for outcome in outcomes:
        yield from _outcome(found, outcome)
    if missing := (found.possible[-1] or 0) - sum(outcome.deal_count for outcome in outcomes):
        more = big(missing, precise=True)
        yield f"  and {more} more, too many to print. What follows covers them too."
    yield ""
    rounds = found.puzzle.rounds
    limit = "" if rounds is None else f" within {counted(rounds, 'round')}"
    if played.everyone_always_knows:
        yield f"Somebody always comes to know{limit}, and so does everyone else."
    elif played.someone_always_knows:
        yield f"Somebody always comes to know{limit}, but not always everyone."
    else:
        yield (
            f"In {deals_counted(played.nobody_knows)} nobody comes to know{limit}, "
            f"such as {deal_in_words(played.nobody_knows_example or [])}."
        )


def _outcome(found: PuzzleFindings, outcome: DealOutcome) -> Iterator[str]:
    title = deal_in_words(outcome.deal)
    if others := outcome.deal_count - 1:
        title += f" and {big(others, precise=True)} like it"
    by_round = defaultdict(list)
    for player, number in outcome.first_knows.items():
        if number is not None:
            by_round[number].append(called(player))
    parts = [f"{listed(by_round[number])} in round {number}" for number in sorted(by_round)]
    yield f"  {title}: {'; '.join(filter(None, [*parts, _silent(found, outcome.first_knows)]))}"
    yield from _reasons(outcome.explanations)


def _claims(found: PuzzleFindings) -> Iterator[str]:
    yield "Claims, each tested against every deal:"
    for check in found.claims:
        yield f"  {'True: ' if check.holds else 'FALSE:'} {check.claim}"
        yield f"         {check.reason}"

"""The findings for a puzzle whose deals are listed or counted."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice

import numpy as np

from hatsolver.deduction.arguing.explaining import Explainer
from hatsolver.deduction.arguing.lessons import about_players, about_totals
from hatsolver.deduction.arguing.voice import Voice
from hatsolver.deduction.findings import AllDeals, DealOutcome, NamedDeal, Removal, Round
from hatsolver.deduction.knowing.claims import check_claim
from hatsolver.deduction.knowing.knowledge import Knowledge
from hatsolver.deduction.knowing.rounds import play_all_deals
from hatsolver.deduction.knowing.space import space_for
from hatsolver.deduction.knowing.story import Known, Moment, ensure_fits, play_deal, tell_story
from hatsolver.deduction.puzzle import Deal, Puzzle
from hatsolver.deduction.report import Deduction

HATS_KEPT = 200_000  # in a list of deals
_MOST_EXPLAINED_DEALS = 10


def answer(puzzle: Puzzle, method: str, max_deals: int, depth: int | None) -> Deduction:
    start = Knowledge.at_start(space_for(puzzle, method))
    story, known = tell_story(start)
    explainer = Explainer(start, story, depth)
    fixed, knows = _determined(known), _always_knowing(known)
    per_statement = min(max_deals, HATS_KEPT // (len(puzzle.players) * max(1, len(story))))
    removed = (told.before.where(~told.after.possible[told.before.rows]) for told in story)
    found = Deduction(
        puzzle=puzzle,
        method="list" if start.space.is_listed else "count",
        possible=[start.size, *(told.after.size for told in story)],
        statements=[
            Removal(statement.text, gone.size, _sample(gone, per_statement))
            for statement, gone in zip(puzzle.story, removed, strict=True)
        ],
        remaining=_sample(known, max_deals),
        remaining_truncated=known.size > max_deals,
        determined={puzzle.players[p]: puzzle.head_names[head] for p, head in fixed.items()},
        in_common=_in_common(start, known, fixed),
        knows=[puzzle.players[player] for player in knows],
        claims=[check_claim(known, claim) for claim in puzzle.claims],
        complete=known.size <= max_deals,
        all_deals=_all_deals(known, explainer, max_deals) if puzzle.all_deals else None,
    )
    if (deal := puzzle.deal) is None:
        return replace(found, explanations=explainer.story(known, knows))
    ensure_fits(start, story, deal)
    answers = list(play_deal(known, deal))
    return replace(with_play(found, deal, answers), explanations=explainer.play(answers, deal))


def with_play(found: Deduction, deal: Deal, answers: Sequence[Moment[Known]]) -> Deduction:
    """These findings, and how one deal plays out."""
    players, hats, rounds = found.puzzle.players, found.puzzle.named(deal), []
    first_knows: dict[str, int | None] = dict.fromkeys(players)
    for number, of_round in groupby(answers, key=lambda turn: turn.number):
        turns = list(of_round)
        says = {players[player]: hats[player] for turn in turns for player in turn.speakers}
        first_knows |= dict.fromkeys(says, number)
        rounds.append(Round(number, says, turns[-1].after.size))
    return replace(found, deal=hats, first_knows=first_knows, rounds=rounds)


def _sample(known: Knowledge, limit: int) -> list[NamedDeal]:
    return [known.puzzle.named(deal) for deal in sorted(islice(known.deals(), limit))]


def _determined(known: Knowledge) -> dict[int, int]:
    """The head of each player who wears the same in all possible deals."""
    space, found = known.space, {}
    for group, members in enumerate(space.groups):
        possible = space.column(group, known.rows)
        heads = np.flatnonzero(space.censuses[group].wearers[possible[0]])
        if len(heads) == 1 and (possible == possible[0]).all():
            found.update(dict.fromkeys(members, int(heads[0])))
    return dict(sorted(found.items()))


def _always_knowing(known: Knowledge) -> list[int]:
    players: list[int] = []
    deal = next(known.deals())
    for group, members in enumerate(known.space.groups):
        if len(known.options(members[0], deal)) > 1:
            continue  # not knowing in one deal is enough, and far cheaper to test than all
        seats, knows = known.knowing(group)
        if (knows == (seats.wearers > 0)).all():
            players += members
    return sorted(players)


def _in_common(start: Knowledge, known: Knowledge, fixed: dict[int, int]) -> list[str]:
    """What the story has shown to hold in every deal, beginning with the heads that it fixed."""
    space, voice = known.space, Voice(known.space.puzzle)
    wearers = ([p for p in fixed if fixed[p] == head] for head in sorted(set(fixed.values())))
    facts = [voice.wearing(players, [fixed[players[0]]]) for players in wearers]
    if known is start or len(fixed) == len(space.group_of):
        return facts
    for group in {space.group_of[player] for player in fixed}:  # say nothing that these imply
        start = start.where(space.column(group, start.rows) == space.columns[group][known.rows[0]])
    players = range(len(space.group_of))
    return [*facts, *about_players(voice, start, known, players), *about_totals(start, known)]


def _all_deals(known: Knowledge, explainer: Explainer, limit: int) -> AllDeals:
    space, first = known.space, play_all_deals(known)
    never = np.iinfo(np.int32).max
    earliest = np.full(len(known.rows), never)
    everyone_knows = True
    for group, by_seat in enumerate(first):
        earliest = np.minimum(earliest, np.where(by_seat > 0, by_seat, never).min(axis=0))
        everyone_knows &= bool(((by_seat > 0) == (known.silent_seats(group).wearers > 0)).all())
    by_round = {
        int(number): space.deal_count(known.rows[earliest == number])
        for number in np.unique(earliest)
    }
    stuck = known.where(earliest == never)
    by_round.pop(never, None)
    outcomes = []
    for place in range(min(limit, len(known.rows))):
        deal = space.first_deal(known.rows[place])
        explanations = []
        if known.size <= _MOST_EXPLAINED_DEALS:
            explanations = explainer.play(list(play_deal(known, deal)), deal)
        count = space.deal_count(known.rows[place : place + 1])
        seats = (first[space.group_of[p]][space.seat(p, deal), place] for p in range(len(deal)))
        first_knows = {p: int(n) or None for p, n in zip(known.puzzle.players, seats, strict=True)}
        outcomes.append(DealOutcome(space.puzzle.named(deal), count, first_knows, explanations))
    return AllDeals(
        someone_always_knows=stuck.size == 0,
        everyone_always_knows=everyone_knows,
        first_round=by_round,
        nobody_knows=stuck.size,
        nobody_knows_example=_sample(stuck, 1)[0] if stuck.size else None,
        outcomes=outcomes,
        outcomes_truncated=len(outcomes) < len(known.rows),
    )

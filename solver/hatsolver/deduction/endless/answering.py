"""The findings for a puzzle whose numbers have no end."""

from dataclasses import replace

from hatmodels.errors import InputError, TooLargeError
from hatmodels.words import counted
from hatsolver.deduction.endless.possible import Numbers, Possible
from hatsolver.deduction.findings import Removal
from hatsolver.deduction.knowing.story import Moment, ensure_fits, play_deal, tell_story
from hatsolver.deduction.puzzle import Deal, Puzzle
from hatsolver.deduction.report import Deduction
from hatsolver.deduction.summaries import with_play
from hatsolver.deduction.wording import called

_MOST_PLAYERS = 10
_MOST_ROUNDS = 200
_MOST_SAMPLED = 40


def answer(puzzle: Puzzle, max_deals: int) -> Deduction:
    if puzzle.all_deals or puzzle.claims:
        raise InputError("numbers without an end have too many deals to play or test them all")
    if len(puzzle.players) > _MOST_PLAYERS:
        raise InputError(f"numbers without an end are for up to {_MOST_PLAYERS} players")
    if (start := Possible.at_start(puzzle)).size == 0:
        raise InputError("where: no deal meets it")
    story, known = tell_story(start)
    stages = [start, *(told.after for told in story)]
    deals = known.all_deals or known.small_deals(min(max_deals, _MOST_SAMPLED))
    truncated = known.all_deals is None or len(deals) > max_deals
    can_happen = known.some_deals(known.region.surely)  # or else anything would be true
    determined = {
        puzzle.players[player]: str(number)
        for deal in can_happen
        for player, number in enumerate(deal)
        if known.always(known.wears(player, number))
    }
    knowing = [known.knows(player) for player in range(len(puzzle.players))]
    is_exact = all(region.is_exact for region in (known.region, *knowing))
    is_settled = is_exact and all(stage.is_counted for stage in stages)
    found = Deduction(
        puzzle=puzzle,
        method="formula",
        possible=[stage.size for stage in stages],
        statements=[
            _removal(statement.text, stages[number], stages[number + 1], max_deals)
            for number, statement in enumerate(puzzle.story)
        ],
        remaining=_named(deals[:max_deals]),
        remaining_truncated=truncated,
        determined=determined,
        in_common=[f"{called(name)} wears {number}" for name, number in determined.items()],
        knows=[
            name
            for name, own in zip(puzzle.players, knowing, strict=True)
            if can_happen and known.always(own)
        ],
        complete=is_exact and not truncated,
        why_incomplete=None if is_settled else ", and ".join(known.arithmetic.gaps),
    )
    if puzzle.deal is None:
        return found
    ensure_fits(start, story, puzzle.deal)
    return _played(found, known, puzzle.deal)


def _removal(text: str, before: Possible, after: Possible, limit: int) -> Removal:
    if before.all_deals is None or after.all_deals is None:
        return Removal(text, None, [])
    gone = sorted(set(before.all_deals) - set(after.all_deals))
    return Removal(text, len(gone), _named(gone[:limit]))


def _played(found: Deduction, known: Possible, deal: Deal) -> Deduction:
    answers: list[Moment[Possible]] = []
    try:
        for turn in play_deal(known, deal):
            if turn.number > _MOST_ROUNDS:
                raise TooLargeError("that is the most that are played")
            answers.append(turn)
    except TooLargeError as error:
        rounds = counted(answers[-1].number if answers else 0, "round")
        why = f"play stopped after {rounds}, since {error}"
        found = replace(found, complete=False, why_incomplete=why)
    return with_play(found, deal, answers)


def _named(deals: list[Numbers]) -> list[list[str]]:
    return [list(map(str, deal)) for deal in deals]

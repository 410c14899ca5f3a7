"""Testing a rule such as "I see two black, so mine is white" against every deal."""

from collections import Counter

import numpy as np

from hatsolver.deduction.findings import ClaimCheck
from hatsolver.deduction.knowing.knowledge import Knowledge
from hatsolver.deduction.knowing.labels import Mask
from hatsolver.deduction.knowing.space import Seats
from hatsolver.deduction.puzzle import Knows, OnlyTheseKnow, PlayerClaim, Statement
from hatsolver.deduction.wording import called, deal_in_words, deals_counted, view_in_words


def check_claim(known: Knowledge, claim: PlayerClaim) -> ClaimCheck:
    space, puzzle = known.space, known.puzzle
    known = _after_silence(known, claim.silent_rounds)
    groups = range(len(space.groups)) if claim.player is None else [space.group_of[claim.player]]
    applies = np.zeros(len(known.rows), np.bool_)
    for group in groups:
        if len(puzzle.seen_by(space.groups[group][0])) != len(claim.view):
            continue
        seats, knows = known.knowing(group)
        concerned = _seeing(known, group, seats, claim.view)
        applies |= concerned.any(axis=0)
        wrong = concerned & (knows if claim.head is None else seats.heads != claim.head)
        if wrong.any():
            seat, row = np.argwhere(wrong)[0]
            return _refuted(known, claim, group, int(known.rows[row]), int(seats.heads[seat, row]))
    if not applies.any():
        reason = "It never applies: that situation arises in no deal."
    else:
        deals = deals_counted(space.deal_count(known.rows[applies]))
        reason = f"It applies in {deals}, and fails in none."
    return ClaimCheck(claim.text, True, not applies.any(), None, None, reason)


def _after_silence(known: Knowledge, rounds: int) -> Knowledge:
    silence: list[Statement] = [OnlyTheseKnow(frozenset())]
    if known.puzzle.in_turn:
        silence = [Knows(player, knows=False) for player in known.space.group_of]
    for _ in range(rounds):
        size = known.size
        for statement in silence:
            known = known.after(statement)
        if known.size == size:
            break
    return known


def _seeing(known: Knowledge, group: int, seats: Seats, view: tuple[int, ...]) -> Mask:
    """The seats that see these heads, given that they see the right number."""
    space = known.space
    seen = space.groups_seen_by(group)
    matches: Mask = seats.wearers > 0
    for head, wanted in Counter(view).items():
        in_sight = np.zeros(seats.heads.shape, np.int32)
        for other in seen:
            in_sight += space.censuses[other].wearers[:, head].take(space.column(other, known.rows))
        if group in seen:
            in_sight -= seats.heads == head
        matches &= in_sight == wanted
    return matches


def _refuted(known: Knowledge, claim: PlayerClaim, group: int, row: int, head: int) -> ClaimCheck:
    space, puzzle = known.space, known.puzzle
    deal = space.first_deal(row)
    player = next(member for member in space.groups[group] if deal[member] == head)
    name, hats = puzzle.players[player], puzzle.named(deal)
    view = view_in_words(puzzle, [deal[other] for other in puzzle.seen_by(player)])
    fact = "can tell that it is" if claim.head is None else "wears"
    where = f"In the deal {deal_in_words(hats)}"
    reason = f"{where}, {called(name)} sees {view} and {fact} {hats[player]}."
    return ClaimCheck(claim.text, False, False, hats, name, reason)

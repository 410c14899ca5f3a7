"""Playing all deals forward at once."""

from itertools import count, islice

import numpy as np

from hatsolver.deduction.knowing.knowledge import Knowledge
from hatsolver.deduction.knowing.labels import Integers, Labels, combined, unanimous


def play_all_deals(known: Knowledge) -> list[Integers]:
    """For each group, the round in which each [seat, row] first knows, or 0 for never.

    Rows in which the same answers were heard share a label in `heard`, and a player confuses two
    rows only if they both look and sounded the same.
    """
    puzzle, everyone = known.puzzle, range(len(known.space.groups))
    groups = [known.silent_seats(group) for group in everyone]
    first: list[Integers] = [np.zeros(seats.heads.shape, np.int32) for seats in groups]
    heard = Labels(np.zeros(len(known.rows), np.int32), 1)
    for number in islice(count(1), puzzle.rounds):
        heard_before = heard
        for turn in [[group] for group in everyone] if puzzle.in_turn else [list(everyone)]:
            answers: list[Labels] = []
            for group in turn:
                seats = groups[group]
                evidence = combined([heard, seats.views], seats.heads.shape)
                knows = unanimous(evidence, seats.heads, (seats.wearers > 0) & (first[group] == 0))
                first[group][knows] = number
                said = seats.answers(knows, puzzle.quietly)
                answers += [Labels(seat, int(seat.max()) + 1) for seat in said if seat.any()]
            if answers:
                heard = combined([heard, *answers], heard.values.shape)
        if heard is heard_before:
            break
    return first

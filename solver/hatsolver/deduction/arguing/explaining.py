"""Whose arguments `deduce` gives, and in which deal."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from hatsolver.deduction.arguing.arguments import outline
from hatsolver.deduction.arguing.stages import Stage
from hatsolver.deduction.arguing.telling import argue
from hatsolver.deduction.findings import Explanation
from hatsolver.deduction.knowing.groups import everyone_alone, interchangeable
from hatsolver.deduction.knowing.knowledge import Knowledge
from hatsolver.deduction.knowing.story import Moment
from hatsolver.deduction.puzzle import Deal

_MOST_PLAYERS = 12
_MOST_COMPARED_DEALS = 32


class Explainer:
    def __init__(self, start: Knowledge, story: list[Moment[Knowledge]], depth: int | None) -> None:
        self._told, self._depth = Stage(start).through(story), depth
        # Out of sight, a pattern does not say who wears what, so no deal could be named.
        self._most = _MOST_PLAYERS if start.space.is_listed or start.puzzle.sees is None else 0

    def story(self, known: Knowledge, players: list[int]) -> list[Explanation]:
        """How some of the players who always know reason, in a deal where that takes longest."""
        if not players:
            return []
        deals = islice(known.deals(), known.size if known.size <= _MOST_COMPARED_DEALS else 1)
        deal = max(deals, key=lambda deal: self._first_knowing(self._told, deal, players[0]).heard)
        return list(islice(self._explain(self._told, deal, players, None), self._most))

    def play(self, answers: list[Moment[Knowledge]], deal: Deal) -> list[Explanation]:
        """How the first few speakers come to know, and why the others never do."""
        return list(islice(self._in_rounds(answers, deal), self._most))

    def _in_rounds(self, answers: list[Moment[Knowledge]], deal: Deal) -> Iterator[Explanation]:
        stage, silent = self._told, set(range(len(deal)))
        for now in answers:
            if now.speakers:
                yield from self._explain(stage, deal, now.speakers, now.number)
            stage = stage.through([now])
            silent.difference_update(now.speakers)
        if stage.is_stuck:
            yield from self._explain(stage, deal, sorted(silent), None)

    def _first_knowing(self, end: Stage, deal: Deal, player: int) -> Stage:
        """A player argues from when they first knew, and not from their own words."""
        return next((at for at in self._told.path if len(at.known.options(player, deal)) == 1), end)

    def _explain(
        self, end: Stage, deal: Deal, players: Iterable[int], when: int | None
    ) -> Iterator[Explanation]:
        """When deals are counted, only the first of a group who wear the same explains."""
        space, puzzle = end.space, end.puzzle
        groups = everyone_alone(puzzle) if puzzle.in_turn else interchangeable(puzzle)
        role = {player: members[0] for members in groups for player in members}
        explained = set()
        first: dict[Hashable, str] = {}
        for player in players:
            if (seat := (space.group_of[player], deal[player])) in explained:
                continue
            explained.add(seat)
            name = puzzle.players[player]
            text = outline(argue(self._first_knowing(end, deal, player), deal, player), self._depth)
            like = first.get((role[player], deal[player])) or first.get(text)
            first[role[player], deal[player]] = first[text] = like or name
            yield Explanation(name, puzzle.named(deal), when, text, like)

"""Ways to relabel players and colors that leave a game as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hatmodels.games.game import Game
from hatmodels.games.variants import IMPARTIAL


@dataclass(frozen=True)
class Symmetry:
    """Player v wearing color c becomes player `players[v]` wearing `colors[v][c]`."""

    players: tuple[int, ...]
    colors: tuple[tuple[int, ...], ...]

    @classmethod
    def of(
        cls,
        game: Game,
        players: Sequence[int] | None = None,
        colors: Mapping[int, Sequence[int]] | None = None,
    ) -> "Symmetry":
        """A relabeling that leaves alone whatever is not given."""
        return cls(
            tuple(range(game.size) if players is None else players),
            tuple(tuple((colors or {}).get(v, range(q))) for v, q in enumerate(game.colors)),
        )

    @classmethod
    def swap(cls, game: Game, players: Sequence[int], a: int, b: int) -> "Symmetry":
        """Colors a and b change places for these players."""
        images = {v: [{a: b, b: a}.get(c, c) for c in range(game.colors[v])] for v in players}
        return cls.of(game, colors=images)

    def keeps_groups(self, groups: Sequence[Sequence[int]]) -> bool:
        """Whether it sends these groups to each other, and their players' color 0 to color 0."""
        images = {frozenset(self.players[v] for v in group) for group in groups}
        return images == set(map(frozenset, groups)) and all(
            self.colors[v][0] == 0 for group in groups for v in group
        )

    def fault(self, game: Game) -> str | None:
        """Why this is not a symmetry of the game, or None if it is one."""
        if game not in IMPARTIAL:
            return f"symmetries need {IMPARTIAL.needs}"
        if game.in_turn:
            return "symmetries are not defined for players who speak in turn"
        if sorted(self.players) != list(range(game.size)) or len(self.colors) != game.size:
            return "it does not permute the players"
        for v, image in enumerate(self.players):
            name = game.players[v]
            if {self.players[u] for u in game.sees[v]} != set(game.sees[image]):
                return f"it changes whom player {name} sees"
            if (game.colors[v], game.guesses[v]) != (game.colors[image], game.guesses[image]):
                return f"it sends player {name} to one with other counts of colors or guesses"
            if sorted(self.colors[v]) != list(range(game.colors[v])):
                return f"it does not permute the colors of player {name}"
        if not game.all_deals:
            shared = max(self.colors, key=len)
            if any(own != shared[: len(own)] for own in self.colors):
                return "with these deals, all players need the same permutation of colors"
            if game.supply and game.supply != tuple(game.supply[color] for color in shared):
                return "it swaps colors with different numbers of hats"
        return None

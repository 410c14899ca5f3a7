"""Tables with too many deals to list, on a sparse graph."""

from itertools import product
from math import inf

from hatsolver.exports.standalone.playing import Tables, require

# Some players, and a number for each way to give them hats.
Term = tuple[list[int], dict[tuple[int, ...], float]]


class Elimination(Tables):
    """Find the fewest right guesses over all deals, by dynamic programming.

    The right guesses are a sum of terms that each depend on a few hats; an improper deal counts as
    infinity. The terms that depend on one hat give way to the minimum of their sum over that hat,
    until no hat is left. Any order of the hats gives the same result, and a good one is quick.
    """

    def check(self) -> str:
        game, order = self.game, self.data["order"]
        local = not (game.in_turn or game.passing or game.distinct or game.supply)
        local = local and not (game.where or game.goal)
        require(local, "these rules tie all players together")
        require(sorted(order) == list(game.players), "the order must list each player once")
        terms = [self.right(v) for v in game.players]
        if game.proper:
            terms += [self.differ(u, v) for v in game.players for u in game.sees[v]]
        for v in order:
            merged = self.minimum(v, [term for term in terms if v in term[0]])
            terms = [*(term for term in terms if v not in term[0]), merged]
        fewest = sum(values[()] for _, values in terms)
        require(fewest >= game.needed, f"on some deal only {fewest} players are right")
        return f"the fewest right guesses on any deal, by dynamic programming, is {fewest}"

    def ways(self, players: list[int]) -> "product[tuple[int, ...]]":
        return product(*(range(self.game.colors[v]) for v in players))

    def right(self, v: int) -> Term:
        players = [v, *self.game.sees[v]]
        values: dict[tuple[int, ...], float] = {}
        for hats in self.ways(players):
            named = self.guess(v, dict(zip(players[1:], hats[1:], strict=True)), ())
            require(len(named) <= self.game.guesses[v], f"player {v} names too many colors")
            values[hats] = int(hats[0] in named)
        for i in reversed(range(1, len(players))):  # drop the hats that v ignores
            fewer = {hats[:i] + hats[i + 1 :]: value for hats, value in values.items()}
            if all(fewer[hats[:i] + hats[i + 1 :]] == value for hats, value in values.items()):
                players, values = players[:i] + players[i + 1 :], fewer
        return players, values

    def differ(self, u: int, v: int) -> Term:
        return [u, v], {hats: inf if hats[0] == hats[1] else 0 for hats in self.ways([u, v])}

    def minimum(self, v: int, terms: list[Term]) -> Term:
        rest = sorted({u for players, _ in terms for u in players} - {v})
        least: dict[tuple[int, ...], float] = {}
        for way in self.ways([v, *rest]):
            hats = dict(zip([v, *rest], way, strict=True))
            total = sum(values[tuple(hats[u] for u in players)] for players, values in terms)
            least[way[1:]] = min(total, least.get(way[1:], inf))
        return rest, least

"""With too few colors there is no proper deal, and so none to lose."""

from contextlib import suppress

from hatmodels.constructions import Vacuous
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.variants import Deals
from hatsolver.methods.bounds.quick import colorings
from hatsolver.methods.wins.cliques import is_win
from hatsolver.scheduling.searches import Win


def by_vacuity(game: Game) -> Win | None:
    if game.deal_kind not in Deals.PROPER | Deals.PROPER_SUPPLY:
        return None
    if game.supply is None and max(colorings(game)[0]) < min(game.colors):
        return None
    import networkx as nx

    graph = game.graph()
    for clique, _ in zip(nx.find_cliques(graph), range(10_000), strict=False):
        if len(clique) > max(game.colors[v] for v in clique):
            return Win("vacuous", Vacuous(game, tuple(sorted(clique))))
    for players in [set(graph)] if game.supply else nx.connected_components(graph):
        with suppress(TooLargeError):
            if is_win(vacuous := Vacuous(game, _most_constrained_first(game, players))):
                return Win("vacuous", vacuous)
    return None


def _most_constrained_first(game: Game, players: set[int]) -> tuple[int, ...]:
    """An order in which the checker, listing partial deals, runs out of them early."""
    links = dict.fromkeys(sorted(players), 0)
    order = []
    while links:
        order.append(max(links, key=lambda v: (links[v], len(game.neighbors[v]))))
        del links[order[-1]]
        for u in game.neighbors[order[-1]] & links.keys():
            links[u] += 1
    return tuple(order)

"""Which players to take as the core. `hatmodels.constructions.cores` has the words."""

from math import log, prod

from hatmodels.games.game import Game

_MOST_CELLS = 1000
_MOST_BRANCHES = 5000  # in the backtracking for a core that is no clique


def small_core(game: Game) -> tuple[int, ...]:
    """As many players as have few deals and see all the rest, if that leaves somebody."""
    everyone, core = set(range(game.size)), set[int]()
    for v in sorted(everyone, key=lambda v: (-len(game.sees[v]), game.colors[v])):
        if game.size - len(game.sees[v]) > _MOST_CELLS.bit_length():
            break
        wider = [*core, v] if v not in core else []
        for u in wider:  # whoever is out of a member's sight must be a member
            wider += everyone.difference(game.sees[u], wider)
            if len(wider) > _MOST_CELLS.bit_length():
                break
        if 0 < len(wider) < game.size and _is_small(game, wider):
            core = set(wider)
    return tuple(sorted(core))


def _is_small(game: Game, core: list[int]) -> bool:
    if len(core) > _MOST_CELLS.bit_length() or prod(game.colors[v] for v in core) > _MOST_CELLS:
        return False
    sees = {v: [u for u in game.sees[v] if u in core] for v in core}
    if all(len(seen) == len(core) - 1 for seen in sees.values()):
        return True
    slots = sum(game.useful_guesses(v) * prod(game.colors[u] for u in sees[v]) for v in core)
    return slots * log(len(core)) <= log(_MOST_BRANCHES)

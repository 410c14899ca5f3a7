"""Win a classic game by taking off a piece, which leaves fewer colors to those that it touched."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import cast

from hatmodels.constructions import Part, Product, Switch
from hatmodels.games.game import Game
from hatmodels.games.variants import CLASSIC
from hatmodels.graphs.graph import SightGraph
from hatsolver.methods.wins.subgames import win_of
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import attempt, race
from hatsolver.scheduling.searches import EFFORT_A_PLAYER, Search, Win, methods

_ACTIVITY = "joining parts"
_FIRST_EFFORT = 0.1 / 16  # the first rounds are for blocks that rules decide
_MOST_SWITCHES = 4

_Won = tuple[tuple[int, ...], Win]  # some players, and their win


def by_join(game: Game, context: Context) -> Search:
    """Go up the tree of blocks. One that wins with k colors at its joint divides those by k."""
    effort, is_over = _FIRST_EFFORT, game not in CLASSIC
    while not is_over:
        colors, hung, is_over = dict(enumerate(game.colors)), list[_Won](), True
        for block in _end_blocks(game):
            yield Progress(_ACTIVITY, EFFORT_A_PLAYER * len(colors))
            win, has_ended = yield from _most_colors(game.among(block, colors), effort, context)
            is_over &= has_ended
            for v in block[1:]:
                del colors[v]
            if win:
                hung.append((block, win))
                colors[block[0]] = -(-colors[block[0]] // win.strategy.game.colors[0])
        if hung:
            rest = game.among(tuple(colors), colors)
            win, has_ended = yield from attempt(effort, win_of(rest, _ACTIVITY, context))
            if win:
                return _joined(game, [(tuple(colors), win), *reversed(hung)])
            is_over &= has_ended
        effort *= 4
    return None


def _end_blocks(game: Game) -> Iterator[tuple[int, ...]]:
    """Take off the smallest one, again and again. Each comes with its joint first."""
    import networkx as nx

    blocks = list(cast("Iterator[set[int]]", nx.biconnected_components(game.graph())))
    uses = Counter(v for block in blocks for v in block)
    while ends := [block for block in blocks if sum(uses[v] > 1 for v in block) == 1]:
        blocks.remove(block := min(ends, key=lambda block: (len(block), min(block))))
        uses.subtract(block)
        yield tuple(sorted(block, key=lambda v: (not uses[v], v)))


def _most_colors(
    block: Game, effort: float, context: Context
) -> Generator[Progress, None, tuple[Win | None, bool]]:
    """The block's win with the most colors at its joint, and whether no more could be won."""
    # Without their names, blocks that are alike are decided once.
    numbered = SightGraph(tuple(map(str, range(block.size))), block.sees)
    low, high, best, is_settled = 1, block.colors[0], None, True
    while low < high:
        colors = min(2 * low, (low + high + 1) // 2)
        named = block.among(range(block.size), {0: colors}, {0: 1})
        search = win_of(named.replace(graph=numbered), _ACTIVITY, context)
        win, has_ended = yield from attempt(effort, search)
        if win:
            low, best = colors, replace(win, strategy=replace(win.strategy, game=named))
        else:
            high, is_settled = colors - 1, is_settled and has_ended
    return best, is_settled


def _joined(game: Game, wins: list[_Won]) -> Win:
    """The product of the first win, and of those that hang on it."""
    parts, playing = [], set(wins[0][0])
    for players, win in wins:
        if players[0] in playing:
            playing.update(players)
            parts.append(Part(players, win.strategy))
    return Win(methods(["join", *(win.method for _, win in wins)]), Product(game, tuple(parts)))


def by_switch(game: Game, context: Context) -> Search:
    """A player who can name all colors but one can go, and leaves the neighbors an easier game."""
    if game not in CLASSIC or game.size < 2:
        return None
    switches = [v for v in range(game.size) if game.colors[v] == game.guesses[v] + 1]
    switches.sort(key=lambda v: -len(game.sees[v]))
    most = 1 if context.depth else _MOST_SWITCHES
    searches = (
        (1.0, _switched(game, v, rest, context))
        for v in switches[:most]
        for rest in _without(game, v)
    )
    return (yield from race(list(searches)))


def _without(game: Game, switch: int) -> Iterator[Game]:
    """The further blocks take away colors, or give guesses where the switch can follow those."""
    near = [u for u in game.sees[switch] if switch in game.sees[u]]
    kept, blocks = [v for v in range(game.size) if v != switch], game.colors[switch]
    fewer = {u: max(game.colors[u] - (blocks - 1) * game.guesses[u], 1) for u in near}
    yield game.among(kept, fewer)
    in_sight = {switch, *game.sees[switch]}
    followed = [u for u in near if in_sight.issuperset(game.sees[u])]
    if more := {u: min(blocks * game.guesses[u], game.colors[u]) for u in followed}:
        yield game.among(kept, {u: fewer[u] for u in near if u not in more}, more)


def _switched(game: Game, switch: int, rest: Game, context: Context) -> Search:
    if not (answer := (yield from win_of(rest, "taking off a switch", context))):
        return None
    part = Part(tuple(v for v in range(game.size) if v != switch), answer.strategy)
    return Win(methods(["switch", answer.method]), Switch(game, switch, part))

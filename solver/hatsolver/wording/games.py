"""A game, its players and its parts in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from hatmodels.games.game import Game
from hatmodels.words import counted, first_few
from hatsolver.wording.layout import aligned

_MOST_LINES = 14
_MOST_ARCS = 4


def describe_game(game: Game) -> str:
    """The heading of an answer, from which a misread game can be told."""
    return f"{describe_graph(game)}, {describe_rules(game)}"


def single_color_lines(game: Game) -> Iterator[str]:
    """A list such as 1,2,3 is easily meant as the numbers on the hats."""
    if min(game.colors) == 1 < max(game.colors):
        name = game.players[game.colors.index(1)]
        yield f"Note: player {name} has only 1 color, and so knows it. A list of numbers is a count"
        yield f"for each player. For {game.size} colors on every head, give -q {game.size}."


def describe_graph(game: Game) -> str:
    """The players and the edges, with those along which only one player sees."""
    text = f"{counted(game.size, 'player')}, {counted(edge_count(game), 'edge')}"
    return f"{text} ({one_way})" if (one_way := one_way_sight(game)) else text


def edges(game: Game) -> Iterator[tuple[int, int, bool]]:
    """Each pair in which the first sees the second, once, and whether that is mutual."""
    arcs = set(_one_way_arcs(game))
    for v, seen in enumerate(game.sees):
        yield from ((v, u, (v, u) not in arcs) for u in sorted(seen) if v < u or (v, u) in arcs)


def edge_count(game: Game) -> int:
    """The pairs of players in which at least one sees the other."""
    return (sum(map(len, game.sees)) + sum(1 for _ in _one_way_arcs(game))) // 2


def one_way_sight(game: Game) -> str | None:
    """How many edges are one-way, and the first few, since their direction can be misread too."""
    count = sum(1 for _ in _one_way_arcs(game))
    if not count:
        return None
    names, arcs = game.players, _one_way_arcs(game)
    shown = ", ".join(f"{names[v]} sees {names[u]}" for v, u in islice(arcs, _MOST_ARCS))
    return f"{count:,} one-way: {shown}{', ...' if count > _MOST_ARCS else ''}"


def _one_way_arcs(game: Game) -> Iterator[tuple[int, int]]:
    # Lists, since the sets of `game.neighbors` take 450 MB for 2,000 players who all see all.
    seen_by: list[list[int]] = [[] for _ in game.sees]
    for v, seen in enumerate(game.sees):
        for u in seen:
            seen_by[u].append(v)
    for v, seen in enumerate(game.sees):
        if list(seen) != seen_by[v]:
            yield from ((v, u) for u in sorted(set(seen).difference(seen_by[v])))


def describe_rules(game: Game, color_names: bool = True) -> str:
    colors = _counts(game.colors, "color", "colors")
    if game.chances and color_names:
        chances = [f"{game.color_name(color)}={p}" for color, p in enumerate(game.chances)]
        colors += f" ({first_few(chances)})"
    elif game.color_names and color_names:
        colors += f" ({first_few(game.color_names)})"
    return ", ".join([colors, *other_rules(game)])


def other_rules(game: Game) -> list[str]:
    """Those besides the colors, unless they are the usual ones."""
    facts = []
    if set(game.guesses) != {1}:
        facts.append(_counts(game.guesses, "guess", "guesses"))
    if game.answers:
        facts.append(f"{counted(len(game.answers), 'answer')} ({first_few(game.answers)})")
    if game.supply is not None:
        hats = [f"{game.color_name(color)}={count}" for color, count in enumerate(game.supply)]
        facts.append(f"a supply of {first_few(hats)}")
    rules = {
        "proper deals": game.proper,
        "distinct hats": game.distinct,
        f"deals where {game.where}": game.where,
        "guessing in turn": game.in_turn,
        "passing": game.rules()["passing"],
        f"goal {game.goal}": game.goal != "any",
        f"score {game.score}": game.score,
    }
    return facts + [rule for rule, holds in rules.items() if holds]


def players_named(game: Game, players: Sequence[int]) -> str:
    noun = "players" if len(players) > 1 else "player"
    return f"{noun} {first_few([game.players[v] for v in players])}"


def deal_lines(game: Game, deals: Iterable[Sequence[int]]) -> Iterator[str]:
    rows = [list(map(game.color_name, deal)) for deal in deals]
    return aligned([[f"{name}:" for name in game.players], *rows])


def part_lines(game: Game, lines: Iterable[str]) -> Iterator[str]:
    """A smaller game as an item of a list, with what is said of it."""
    rules = describe_rules(game, color_names=False)
    yield f"- {players_named(game, range(game.size)).replace('p', 'P', 1)}, with {rules}."
    yield from (f"  {line}" for line in lines)


def shortened(lines: Iterator[str]) -> list[str]:
    shown = list(islice(lines, _MOST_LINES))
    return [*shown, "(More steps follow; --save keeps them all.)"] if next(lines, None) else shown


def _counts(counts: Sequence[int], one: str, many: str) -> str:
    if len(set(counts)) == 1:
        return f"{counts[0]} {one if counts[0] == 1 else many}"
    return f"{many} ({first_few(list(map(str, counts)))})"

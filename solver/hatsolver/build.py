"""The constructions as functions, from wins to a checked win of a larger game.

Each takes a winning `Result` or a `Strategy`, and players by name or position. Players keep their
names, and one that is taken already gets primes. docs/proofs.md#constructions has the claims.

>>> edge = clique(Game("a-b", 2))
>>> path = product(edge, edge, at=("b", "a"))
>>> path.game.players, path.game.colors, path.verdict
(('a', 'b', "b'"), (2, 4, 2), 'win')
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from hatmodels import constructions, fields
from hatmodels.constructions import Construction, Part
from hatmodels.errors import InputError, TooLargeError, quoted
from hatmodels.games.game import Game
from hatmodels.graphs.graph import SightGraph
from hatmodels.strategies.tables import read_tables
from hatsolver.answers.result import Result
from hatsolver.answers.rules import Rule, table_of_rule
from hatsolver.answers.strategy import Strategy, parts_of
from hatsolver.answers.symmetries import name_position
from hatsolver.api.arguments import require_game
from hatsolver.check.rejection import Rejected
from hatsolver.methods.wins.cliques import at_least
from hatsolver.methods.wins.paths import by_arcs
from hatsolver.scheduling.checking import checked_win
from hatsolver.scheduling.searches import Win
from hatsolver.store.isomorphism import Outline
from hatsolver.store.transfer import place_of_win

__all__ = [
    "arcs",
    "carry",
    "checked",
    "clique",
    "join",
    "pages",
    "product",
    "select",
    "share",
    "substitution",
    "switch",
    "union",
]

Player = int | str
Winning = Result | Strategy


def checked(strategy: Strategy) -> Result:
    """Your own strategy as a result.

    Raises:
        InputError: It loses a deal, or is too large to check. So do all functions here.
    """
    return _checked(_recipe(strategy))


def clique(game: Game) -> Result:
    """All see all: the win by a weighted sum, or where hats differ, by the walk or by parity."""
    require_game(game)
    enough_shares = sum(map(game.share, range(game.size))) >= game.needed
    if enough_shares or not (game.proper or game.distinct):
        return _checked(constructions.Clique(game))
    return _checked((constructions.Parity if game.needed > 1 else constructions.ProperClique)(game))


def arcs(game: Game) -> Result:
    """Several guesses: the win by arcs, along a path that is searched for."""
    require_game(game)
    if not (win := by_arcs(game)):
        raise InputError("no path was found on which arcs win; they need several guesses")
    return _checked(win.strategy)


def pages(game: Game, core: Iterable[Player], rule: Rule) -> Result:
    """The players of the core see all others, who follow `rule`, as in `Strategy.from_function`."""
    require_game(game)
    inside = tuple(_position(game, player) for player in core)
    tables = [None if v in inside else table_of_rule(game, v, rule, 0) for v in range(game.size)]
    return _checked(
        constructions.Pages(game, inside, read_tables(game, tables, without=inside).entries)
    )


def carry(win: Winning, game: Game, players: Sequence[Player] | None = None) -> Result:
    """A win of a harder game, for this one, which may have k times the colors and the guesses.

    `players` has the place of each of its players. By default they are matched by name, or else a
    place for them is searched for.
    """
    require_game(game)
    recipe = _recipe(win)
    if players is None and set(recipe.game.players) <= set(game.players):
        with suppress(InputError):
            return carry(win, game, recipe.game.players)
    if players is None and not (players := place_of_win(Outline(recipe.game), Outline(game))):
        raise InputError("no place was found for the smaller game; give its `players`")
    places = tuple(_position(game, player) for player in players)
    return _checked(constructions.Product(game, (Part(places, recipe),)))


def product(first: Winning, second: Winning, at: Player | tuple[Player, Player]) -> Result:
    """Glue two games at a player of each, whose colors and guesses multiply."""
    ours, theirs = _recipe(first), _recipe(second)
    here, there = at if isinstance(at, tuple) else (at, at)
    whole = _Whole()
    part = whole.add(ours)
    hung = whole.add(theirs, {_position(theirs.game, there): _position(ours.game, here)})
    # The first game's players keep their places, so its parts can stay in one flat product.
    parts = parts_of(ours) if _is_flat(ours) else [part]
    return _checked(constructions.Product(whole.game(), (*parts, hung)))


def share(
    wins: Mapping[str, Winning],
    at: Player,
    maps: Sequence[Sequence[int]] | None = None,
    guesses: int | None = None,
) -> Result:
    """Glue games at the player `at` of each. Player p of the game "left" is then called "left.p".

    The shared player's colors and guesses multiply. With `maps`, game j reads that player's color
    c as `maps[j][c]`, so there are as many colors as a map is long, and so many `guesses`.
    """
    if not isinstance(wins, Mapping) or not wins:
        raise InputError(f"expected a mapping from names to wins, not {quoted(wins)}")
    if (maps is None) != (guesses is None):
        raise InputError("give `maps` and `guesses` together")
    recipes, whole = {name: _recipe(win) for name, win in wins.items()}, _Whole()
    first = next(iter(recipes.values())).game
    hub = whole.new_player(first.players[_position(first, at)], 1, 1)
    parts = tuple(
        whole.add(recipe, {_position(recipe.game, at): hub}, f"{name}.")
        for name, recipe in recipes.items()
    )
    if guesses is None:
        return _checked(constructions.Product(whole.game(), parts))
    read = fields.rows(maps, "maps")
    whole.colors[hub], whole.guesses[hub] = max(map(len, read), default=1), guesses
    return _checked(constructions.Product(whole.game(), parts, hub, read))


def substitution(outer: Winning, player: Player, inner: Winning) -> Result:
    """Put all of the inner game in the place of one player of the outer."""
    filling = _recipe(inner)
    game, frame, position, part = _replaced(outer, player, filling, range(filling.game.size))
    return _checked(constructions.Substitution(game, frame, position, part))


def join(outer: Winning, player: Player, inner: Winning, clique: Iterable[Player]) -> Result:
    """Put a clique of the inner game in the place of one player of the outer."""
    filling = _recipe(inner)
    stand_ins = tuple(dict.fromkeys(_position(filling.game, each) for each in clique))
    if not stand_ins:
        raise InputError("the clique has no players")
    return _checked(constructions.Join(*_replaced(outer, player, filling, stand_ins), stand_ins))


def switch(win: Winning, players: Iterable[Player], name: str = "switch") -> Result:
    """Join a new player with 2 colors to these, who each get as many more colors as guesses."""
    recipe, whole = _recipe(win), _Whole()
    part, new = whole.add(recipe), whole.new_player(name, 2, 1)
    for v in {_position(recipe.game, player) for player in players}:
        whole.colors[v] += whole.guesses[v]
        whole.sees[v].add(new)
        whole.sees[new].add(v)
    return _checked(constructions.Switch(whole.game(), new, part))


def select(win: Winning, blocks: int, name: str = "selector") -> Result:
    """Divide everybody's guesses by `blocks`, for a new neighbor of all with so many colors.

    That player may name all of them but one.
    """
    if type(blocks) is not int or blocks < 2:
        raise InputError(f"the blocks must be a whole number from 2, not {quoted(blocks)}")
    whole = _Whole()
    part, new = whole.add(_recipe(win)), whole.new_player(name, blocks, blocks - 1)
    for v in part.players:
        whole.guesses[v] = -(-whole.guesses[v] // blocks)
        whole.sees[v].add(new)
        whole.sees[new].add(v)
    return _checked(constructions.Switch(whole.game(), new, part))


def union(*wins: Winning) -> Result:
    """Games side by side, with the goal that all their right guesses are made."""
    whole = _Whole()
    parts = tuple(whole.add(_recipe(win)) for win in wins)
    games = [part.strategy.game for part in parts]
    rules = {rule: any(getattr(game, rule) for game in games) for rule in ("proper", "in_turn")}
    game = whole.game().replace(goal=at_least(sum(game.needed for game in games)), **rules)
    return _checked(constructions.Union(game, parts))


@dataclass
class _Whole:
    """A classic game that is being put together."""

    names: list[str] = field(default_factory=list)
    sees: list[set[int]] = field(default_factory=list)
    colors: list[int] = field(default_factory=list)
    guesses: list[int] = field(default_factory=list)
    latest: dict[str, str] = field(default_factory=dict)  # for each name taken, its last copy

    def new_player(self, wanted: str, colors: int, guesses: int) -> int:
        name = wanted
        while name in self.latest:
            name = self.latest[name] + "'"
        self.latest[wanted] = self.latest[name] = name
        self.names.append(name)
        self.sees.append(set())
        self.colors.append(colors)
        self.guesses.append(guesses)
        return len(self.names) - 1

    def add(
        self, recipe: Construction, shared: Mapping[int, int] | None = None, prefix: str = ""
    ) -> Part:
        """Its players are new, but for those that are `shared`, whose counts multiply."""
        game, shared = recipe.game, shared or {}
        players = tuple(
            shared[i] if i in shared else self.new_player(prefix + name, 1, 1)
            for i, name in enumerate(game.players)
        )
        for i, v in enumerate(players):
            self.sees[v].update(players[j] for j in game.sees[i])
            self.colors[v] *= game.colors[i]
            self.guesses[v] *= game.useful_guesses(i)
        return Part(players, recipe)

    def game(self) -> Game:
        graph = SightGraph(tuple(self.names), tuple(tuple(sorted(seen)) for seen in self.sees))
        return Game(graph, self.colors, guesses=self.guesses)


def _replaced(
    outer: Winning, player: Player, inner: Construction, stand_ins: Sequence[int]
) -> tuple[Game, Part, int, Part]:
    """The fields of a replacement. The inner players come first, and keep their places."""
    frame, whole = _recipe(outer), _Whole()
    position, part = _position(frame.game, player), whole.add(inner)
    hung = whole.add(frame, {position: stand_ins[0]})
    shared = dict(enumerate(hung.players))
    for v in stand_ins[1:]:
        whole.add(frame, shared | {position: v})
    for i, v in shared.items():
        if i != position:  # each further stand-in multiplied these again
            whole.colors[v], whole.guesses[v] = frame.game.colors[i], frame.game.useful_guesses(i)
    return whole.game(), hung, position, part


def _is_flat(recipe: Construction) -> bool:
    """Whether it is a product of several parts by digits, which cover everybody's colors."""
    if not isinstance(recipe, constructions.Product) or len(recipe.parts) < 2 or recipe.maps:
        return False
    totals = recipe.totals
    return all(v in totals and totals[v][0] >= q for v, q in enumerate(recipe.game.colors))


def _recipe(win: object) -> Construction:
    strategy = win.strategy if isinstance(win, Result) else win
    if not isinstance(strategy, Strategy):
        raise InputError(f"expected a win or a Strategy, not {quoted(win)}")
    return strategy.construction


def _position(game: Game, player: Player) -> int:
    return name_position(
        f"#{player}" if type(player) is int else str(player), game.players, "player"
    )


def _checked(recipe: Construction) -> Result:
    try:
        return checked_win(recipe.game, Win(recipe.name, recipe))
    except (Rejected, TooLargeError) as fault:
        raise InputError(f"that is no checked win: {fault}") from None

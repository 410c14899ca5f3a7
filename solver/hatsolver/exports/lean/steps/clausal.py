"""Clausal steps, posed afresh in Lean's rules, with what those allow of the saved choices."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from hatmodels.encodings.clausal import Choices
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.game import Game
from hatsolver.exports.lean.boards import Board, Labels
from hatsolver.exports.lean.encoding import Demand, Placed, Renaming
from hatsolver.exports.lean.replaying import prove_impossible
from hatsolver.exports.lean.source import Source
from hatsolver.exports.lean.steps.costs import Cap, Worn, how_many, is_right, over, totals
from hatsolver.exports.lean.syntax import DECIDE, listed, lookup
from hatsolver.methods.sat.lex_leader import with_symmetries
from hatsolver.methods.symmetry.automorphisms import automorphisms

_MOST_SWAPPED = 12  # colors of one player
_MOST_MOVES = 50
_MOST_RARE_VIEWS = 130


def prove_by_clauses(source: Source, game: Game, labels: Labels, choices: Choices) -> str:
    """The name of a theorem that the game loses."""
    board = Board.of(game, labels)
    ways = list(dict.fromkeys([choices.rare, (), *([] if choices.tight else _rare_players(game))]))
    demands = [replace(_posed(game, labels, rare), tight=choices.tight) for rare in ways[:2]]
    demand, refuted = prove_impossible(source, demands)
    return source.loses(
        board, f"fun wins => {refuted} {_with_rare('wins.allows', demand.budgets, board)}"
    )


def prove_few_ways(source: Source, block: Game, labels: Labels, choices: Choices, most: int) -> str:
    """The name of a theorem that the block wins at most so many ways."""
    source.use("BlockClauses")
    board, hidden = Board.of(block, labels), tuple(labels[v] for v in sorted(choices.hidden))
    shown = tuple(v for v in labels if v not in hidden)
    all_wrong = over(len(labels) - 1, how_many(labels, right=False))
    lost = Cap(totals(shown, over(0, totals(hidden, all_wrong))), choices.spare, {})
    posed = _posed(block, labels, choices.rare, may_move=False)
    demand = replace(posed, budgets=[*posed.budgets, lost], won=False)
    _, refuted = prove_impossible(source, [demand])
    allows = _with_rare("allows", posed.budgets, board)
    claim = f"{source.game(board)}.WinsAtMost {listed(shown)} {listed(hidden)} {most}"
    lemma = f"Game.wins_at_most_by_clauses (spare := {choices.spare})"
    proof = f"{lemma} (fun allows => {refuted} {allows}) _ {DECIDE}"
    return source.theorem("ways", claim, proof)


def _posed(game: Game, labels: Labels, rare: tuple[int, ...], may_move: bool = True) -> Demand:
    """Whether a strategy wins in which these players are rare. Their color 0 stays in place."""
    board, players = Board.of(game, labels), [labels[v] for v in rare]
    symmetries = swaps(board, labels, dict.fromkeys(players, 0), _MOST_SWAPPED)
    for image in automorphisms(game)[1:_MOST_MOVES] if may_move and not rare else ():
        symmetries.append(_move({labels[v]: labels[u] for v, u in enumerate(image)}))
    budgets = [_rare(board, v) for v in reversed(players)]
    return Demand(board, budgets, order=_order(game, labels, rare), symmetries=symmetries)


def swaps(board: Board, players: Labels, kept: Worn, most: int | None = None) -> list[Renaming]:
    """The swaps among these players' first `most` colors that keep the deals, and some hats."""
    return [
        _swap(group, a, b)
        for group in ([board.players] if board.proper else [(v,) for v in players])
        for a, b in combinations(range(min(board.colors[v] for v in group))[:most], 2)
        if not any(kept.get(v) in (a, b) for v in group)
    ]


def _swap(group: Labels, a: int, b: int) -> Renaming:
    """Two colors change places, for a group of players."""
    other = {a: b, b: a}
    return Renaming(
        f".swap {listed(group)} {a} {b}",
        lambda v, hats: (v, {u: other.get(c, c) if u in group else c for u, c in hats.items()}),
    )


def _move(places: dict[int, int]) -> Renaming:
    """Each player takes the place of another."""
    sources = {image: v for v, image in places.items()}
    return Renaming(
        f".move ({lookup(places, '0')}) ({lookup(sources, '0')})",
        lambda v, hats: (places[v], {places[u]: c for u, c in hats.items()}),
    )


def _rare_players(game: Game) -> list[tuple[int, ...]]:
    """The player with the fewest views, if a color of theirs can be renamed."""
    v = min(range(game.size), key=game.view_count)
    renamed = game.all_deals or game.colors_are_alike
    return [(v,)] if renamed and game.view_count(v) <= _MOST_RARE_VIEWS else []


def _order(game: Game, labels: Labels, rare: tuple[int, ...]) -> list[Placed]:
    """The order in which the solver's own clauses compare strategies."""
    numbering, order = Numbering(game), list[Placed]()
    booleans = np.array(with_symmetries(game, Choices(rare=rare), None).order)
    for boolean, v in zip(booleans, numbering.owners(booleans).tolist(), strict=True):
        hats = numbering.meaning(v, boolean)
        order.append((labels[v], {labels[u]: int(hat) for u, hat in hats.items()}))
    return order


def _rare(board: Board, v: int) -> Cap:
    """Player v names color 0 no more often than the average color."""
    most = int(board.ways(board.sees[v]) * board.share(v))
    return Cap(totals(board.sees[v], is_right(v)), most, {v: 0})


def _with_rare(allows: str, budgets: Sequence[Cap], board: Board) -> str:
    """The proof that these budgets of rare players can be met too. Lean has the latest first."""
    for budget in reversed(budgets):
        (v,) = budget.worn
        mean = f"((Game.MeanAtMost.right {v} {DECIDE}).totals {listed(board.sees[v])} {DECIDE})"
        allows = f"({allows}.rename ({mean}.cheap [{v}] {budget.limit} {DECIDE}) {DECIDE})"
    return allows

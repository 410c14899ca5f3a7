"""A win as one Python file that checks itself."""

import re
from collections.abc import Iterator
from importlib.resources import files
from pprint import pformat
from typing import Any

from hatmodels.constructions import Construction, Pages, Symmetric, Tables
from hatmodels.expressions.terms import Term
from hatmodels.fields import game_to_json
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound, is_listable
from hatsolver.answers.strategy import parts_of
from hatsolver.check.strategies.sparse_counting import SparseCount
from hatsolver.saving.strategies import construction_to_json

_HEAD = '''#!/usr/bin/env python3
"""A winning strategy for a hat guessing game, with a program that checks it.

Run this file with Python 3.10 or later. It needs the standard library alone, and exits with
status 0 only if the strategy wins. GAME and STRATEGY are at the end. Written by hatsolver.

Player v wears one of colors[v] colors, sees the hats of the players in sees[v], and names up to
guesses[v] colors. The strategy wins if the goal is met on every deal that deal_rule allows.
"""

'''
_EXPRESSIONS = """
from math import isqrt, prod

# For the expressions below: what a hat and a guess of each color are worth. A pass is -2**62.
VALUES = {}
SAID = {}
"""
_OPERATIONS = {
    **{name: f"{name}([{{all}}])" for name in ("sum", "min", "max", "all", "any")},
    "number": "{n}",
    "hat": "VALUES[hats[{n}]]",
    "guess": "(SAID[min(said[{n}])] if said[{n}] else -2**62)",
    "count": "sum(VALUES[hat] == {n} for hat in hats.values())",
    "right": "sum(hats[v] in named for v, named in enumerate(said))",
    "wrong": "sum(hats[v] not in named for v, named in enumerate(said) if named)",
    "product": "prod([{all}])",
    "quotient": "(lambda a, b: a // b if b else 0)({all})",
    "remainder": "(lambda a, b: a % b if b else a)({all})",
    "choice": "({1} if {0} else {2})",
    "equal": "({} == {})",
    "less": "({} < {})",
    "not": "(not {})",
    "prime": "(lambda a: a > 1 and all(a % d for d in range(2, isqrt(a) + 1)))({})",
    "square": "(lambda a: a >= 0 and isqrt(a) ** 2 == a)({})",
}
_QUICK_GUESSES = 2_000_000  # a few seconds of plain Python
_MOST_ORBITS = 1_000_000


def _is_quick_to_play(game: Game) -> bool:
    return deal_bound(game) * game.size <= _QUICK_GUESSES


def script(strategy: Construction) -> Iterator[str]:
    """A small game is played on all its deals, which asks the least of a reader."""
    if _is_quick_to_play(strategy.game) and is_listable(strategy.game):
        strategy = strategy.tabulate()
    game, data = strategy.game, construction_to_json(strategy)
    modules = list(dict.fromkeys(["playing", *_modules(strategy, data)]))
    check = f"{data['step'].title()}(game, STRATEGY).check()"
    yield _HEAD + _code(modules)
    for name, value in (("GAME", game_to_json(game)), ("STRATEGY", data)):
        yield f"\n{name} = {pformat(value, width=100, compact=True, sort_dicts=False)}\n"
    conditions = {"where": game.deal_condition, "goal": game.goal_condition}
    terms = {name: own.term for name, own in conditions.items() if own}
    if terms:
        yield _EXPRESSIONS.format(list(game.names.hat_values), list(game.names.guess_values))
    functions = (f", {name}=lambda hats, said=(): {_python(own)}" for name, own in terms.items())
    yield f'\nif __name__ == "__main__":\n    game = Game(GAME{"".join(functions)})\n'
    check = "check_recipe(game, STRATEGY)" if "recipes" in modules else check
    yield f'    print("The strategy wins:", {check})\n'


def _python(term: Term) -> str:
    """It is built from numbers and our own code alone, so the file runs no text of a user's."""
    parts = list(map(_python, term.parts))
    return _OPERATIONS[term.operation].format(*parts, all=", ".join(parts), n=term.number)


def _modules(strategy: Construction, data: dict[str, Any]) -> Iterator[str]:
    """Those that the strategy needs. Tables that need an order of elimination are given one."""
    if isinstance(strategy, Symmetric) and is_listable(strategy.game):
        moves = len({tuple(players) for players in strategy.group.players.tolist()})
        if deal_bound(strategy.game) * moves > _MOST_ORBITS * strategy.group.order:
            data.clear()  # too many orbits to play, as on a long cycle
            data |= construction_to_json(strategy := strategy.tabulate())
    if isinstance(strategy, Tables):
        cap = deal_bound(strategy.game) // 10
        if not _is_quick_to_play(strategy.game) and (sparse := SparseCount.plan(strategy, cap)):
            data |= {"step": "elimination", "order": list(sparse.elimination.order)}
            yield "elimination"
    elif isinstance(strategy, Symmetric):
        yield "orbits"
    elif parts := parts_of(strategy):
        yield from ("recipes", "parts")
        written = data.get("parts") or [data[name] for name in ("outer", "inner") if name in data]
        for part, own in zip(parts, written, strict=True):
            yield from _modules(part.strategy, own["strategy"])
    else:
        yield from ("recipes", "pages" if isinstance(strategy, Pages) else "cliques")


def _code(modules: list[str]) -> str:
    """The modules as one, less their imports of each other."""
    folder = files("hatsolver.exports.standalone")
    text = "\n\n".join((folder / f"{module}.py").read_text("utf-8") for module in modules)
    return re.sub(r"(?m)^from hatsolver.*\n", "", text)

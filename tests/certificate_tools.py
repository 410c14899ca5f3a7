"""Plain references for small games, and ways to damage a saved result."""

import base64
import copy
import json
from functools import cache
from itertools import combinations, product

import zstandard
from pysat.solvers import Cadical195
from reference import deals

from hatsolver import Game, InputError, solve, split, verify
from hatsolver.saving.results import to_json

ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 10**30, 0.5, "", "x", "\ud800", [], [[]], [0, 0], {}]


def saved(graph, colors=None, engine=None, **rules):
    result = solved(Game(graph, colors, **rules), engine)
    return json.loads(json.dumps(to_json(result)))


@cache
def solved(game, engine=None):
    if engine == "split":
        return split(game, workers=1)
    return solve(game, engine=engine, certify=True, workers=1)


def outcome(data):
    """The verification, or None for a file that is refused as bad input."""
    try:
        return verify(data, memory=None)  # in this process, which a test may have patched
    except InputError:
        return None


def lost_deals(game, guess):
    """`guess(v, view)` is a color, a list of colors, or None."""
    lost = 0
    for deal in deals(game):
        said, right, wrong, legal = [], 0, 0, True
        for v, seen in enumerate(game.sees):
            named = guess(v, [*(deal[u] for u in seen), *said])
            named = [] if named is None else named if isinstance(named, list) else [named]
            right += deal[v] in named
            wrong += bool(named) and deal[v] not in named
            legal &= len(set(named)) <= game.guesses[v]
            if game.in_turn:
                legal &= bool(named) or game.passing
                said.append(named[0] if named else None if game.passing else 0)
        lost += not legal or right < game.needed or (game.passing and wrong > 0)
    return lost


def table_guess(game, tables):
    def guess(v, view):
        index = 0
        for digit, base in zip(view, game.view_shape(v), strict=True):
            index = index * base + (base - 1 if digit is None else digit)
        return tables[v][index]

    return guess


def wins(game, conflicts=3000):
    """For guesses made at once, without passing. None if that is not quickly known."""
    numbers = {}

    def says(v, view, color):
        return numbers.setdefault((v, view, color), len(numbers) + 1)

    with Cadical195() as solver:
        for v, seen in enumerate(game.sees):
            for view in product(*(range(game.colors[u]) for u in seen)):
                for colors in combinations(range(game.colors[v]), game.guesses[v] + 1):
                    solver.add_clause([-says(v, view, color) for color in colors])
        for deal in deals(game):
            rights = [
                says(v, tuple(deal[u] for u in seen), deal[v]) for v, seen in enumerate(game.sees)
            ]
            for some in combinations(rights, game.size - game.needed + 1):
                solver.add_clause(some)
        solver.conf_budget(conflicts)
        return solver.solve_limited()


def mutated(data, random):
    """A copy with one value replaced, nudged, removed, repeated or swapped with a sibling."""
    data = copy.deepcopy(data)
    holder = data
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = random.choice(keys)
        value = holder[key]
        if not (isinstance(value, dict | list) and value and random.random() < 0.9):
            break
        holder = value
    move = random.random()
    if type(value) is int and move < 0.6:
        holder[key] += random.choice([-1, 1])
    elif move < 0.7:
        holder[key] = copy.deepcopy(random.choice(ODD_VALUES))
    elif move < 0.8:
        del holder[key]
    elif move < 0.9 and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(value))
    else:
        other = random.choice(keys)
        holder[key], holder[other] = holder[other], value
    return data


def encoded(numbers):
    raw = bytearray()
    for number in numbers:
        while number > 127:
            raw.append(number & 127 | 128)
            number >>= 7
        raw.append(number)
    return bytes(raw)


def packed(raw):
    return {"base64": base64.b64encode(zstandard.compress(raw)).decode()}


def unpacked(proof):
    return zstandard.ZstdDecompressor().stream_reader(base64.b64decode(proof["base64"])).readall()

"""Strategies that put smaller games together."""

import re
from collections.abc import Sequence
from typing import Any

from hatsolver.exports.standalone.playing import Game, Hats, Strategy, require
from hatsolver.exports.standalone.recipes import build, spoken, useful


class Part:
    """A winning strategy for a smaller game, whose player i is `players[i]` of the larger."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.players: list[int] = data["players"]
        self.game = Game(data["game"])
        plain = data["game"].keys().isdisjoint(["where", "passing"])
        named = re.fullmatch("any|all|majority|none-wrong|at-least:[0-9]+", data["game"]["goal"])
        require(plain and named, "a part may have no expression")
        self.strategy = build(self.game, data["strategy"])

    def check(
        self, outer: Game, players: Sequence[int], combined: bool, in_union: bool = False
    ) -> None:
        """These players of the larger game see enough for it, and its rules are no easier."""
        game = self.game
        require(len(set(players)) == len(players) == len(game.sees), "a part has wrong players")
        for v, seen in zip(players, game.sees, strict=True):
            require({players[j] for j in seen} <= set(outer.sees[v]), "a hat is out of sight")
        bag = len(outer.supply) <= len(game.supply) and outer.supply
        require(
            (not game.proper or outer.proper or outer.distinct)
            and (not game.distinct or outer.distinct)
            and (not game.supply or (bag and all(n <= game.supply[c] for c, n in enumerate(bag)))),
            "a part leaves out some deals",
        )
        same = game.passing == outer.passing and (in_union or game.needed >= outer.needed)
        require(same, "a part has an easier goal")
        if game.in_turn:
            in_order = in_union and outer.in_turn and list(players) == sorted(players)
            same_words = [outer.colors[v] for v in players] == list(game.colors)
            require(in_order and same_words, "a part would not hear what it listens for")
        special = game.proper or game.distinct or game.supply or game.passing or game.needed > 1
        require(not (combined and special), "only games with all deals and one right guess combine")


def require_role(game: Game, v: int, colors: int, guesses: int) -> None:
    require(game.colors[v] <= colors, f"player {v} has more colors than the parts cover")
    require(min(guesses, game.colors[v]) <= game.guesses[v], f"player {v} has too few guesses")


class Product(Strategy):
    """Winning games, each sharing one player with those before it. A single one is a subgame.

    A shared player's hat has one digit for each game, and the player names every combination of
    the games' guesses. If nobody else is right, each game makes its digit right.
    """

    def __init__(self, game: Game, data: dict[str, Any]) -> None:
        super().__init__(game, data)
        self.parts = [Part(part) for part in data["parts"]]
        self.colors: dict[int, int] = {}
        self.roles: dict[int, dict[Part, tuple[int, int]]] = {}  # position, and place value
        for part in self.parts:
            for i, v in enumerate(part.players):
                self.roles.setdefault(v, {})[part] = i, self.colors.get(v, 1)
                self.colors[v] = self.colors.get(v, 1) * part.game.colors[i]

    def guess(self, v: int, hats: Hats, heard: Sequence[int]) -> set[int]:
        named = {0} if v in self.roles else set()
        for part, (i, place) in self.roles.get(v, {}).items():
            seen = {j: part.players[j] for j in part.game.sees[i]}
            digits = {
                j: hats[u] // self.roles[u][part][1] % part.game.colors[j] for j, u in seen.items()
            }
            words = [heard[u] for u in part.players[:i] if part.game.in_turn]
            own = part.strategy.guess(i, digits, words)
            named = {low + high * place for low in named for high in own}
            named = {color for color in named if color < self.game.colors[v]}
        return spoken(self.game, v, named)

    def check(self) -> str:
        require(self.parts, "the product has no parts")
        guesses: dict[int, int] = {}
        for part in self.parts:
            shared = sum(v in guesses for v in part.players)
            require(shared == bool(guesses), "a part must share exactly one player")
            part.check(self.game, part.players, combined=len(self.parts) > 1)
            part.strategy.check()
            for i, v in enumerate(part.players):
                guesses[v] = guesses.get(v, 1) * useful(part.game, i)
        for v, count in guesses.items():
            require_role(self.game, v, self.colors[v], count)
        return f"each part wins ({len(self.parts)} in all), and they fit together"


class Union(Product):
    """Winning games that share no player. Their right guesses add up."""

    def check(self) -> str:
        players = [v for part in self.parts for v in part.players]
        require(len(set(players)) == len(players) and not self.game.passing, "the parts overlap")
        require(
            sum(part.game.needed for part in self.parts) >= self.game.needed, "too few are right"
        )
        for part in self.parts:
            part.check(self.game, part.players, combined=False, in_union=True)
            part.strategy.check()
            for i, v in enumerate(part.players):
                require_role(self.game, v, part.game.colors[i], useful(part.game, i))
        return f"each part wins ({len(self.parts)} in all), and their right guesses add up"


class Substitution(Strategy):
    """A winning inner game stands in for one player of a winning outer game.

    An inner player's hat has a low digit for the inner game and a high one for the outer. The
    others read the replaced hat from the first inner player whose low digit is guessed right. If
    none of them is right, the replaced player's guess is, so that inner player has both digits.
    """

    def __init__(self, game: Game, data: dict[str, Any]) -> None:
        super().__init__(game, data)
        self.outer, self.inner = Part(data["outer"]), Part(data["inner"])
        self.position: int = data["position"]
        self.stand_ins: list[int] = data.get("players", self.inner.players)

    def low_guess(self, k: int, hats: Hats) -> set[int]:
        inner = self.inner
        digits = {j: hats[inner.players[j]] % inner.game.colors[j] for j in inner.game.sees[k]}
        return inner.strategy.guess(k, digits, ())

    def replaced_hat(self, hats: Hats) -> int:
        digits = (
            divmod(hats[u], self.inner.game.colors[k]) for k, u in enumerate(self.inner.players)
        )
        return next(high for k, (high, low) in enumerate(digits) if low in self.low_guess(k, hats))

    def high_guess(self, v: int, hats: Hats, replaced: set[int]) -> set[int]:
        return replaced

    def guess(self, v: int, hats: Hats, heard: Sequence[int]) -> set[int]:
        outer, inner = self.outer, self.inner
        if v in inner.players and v not in self.stand_ins:
            return spoken(self.game, v, self.low_guess(inner.players.index(v), hats))
        i = self.position if v in inner.players else outer.players.index(v)
        seen = {
            j: self.replaced_hat(hats) if j == self.position else hats[outer.players[j]]
            for j in outer.game.sees[i]
        }
        named = outer.strategy.guess(i, seen, ())
        if v in inner.players:
            k = inner.players.index(v)
            lows, highs = self.low_guess(k, hats), self.high_guess(v, hats, named)
            named = {low + high * inner.game.colors[k] for low in lows for high in highs}
        return spoken(self.game, v, named)

    def check(self) -> str:
        game, outer, inner, position = self.game, self.outer, self.inner, self.position
        before, after = outer.players[:position], outer.players[position + 1 :]
        require(sorted(before + inner.players + after) == list(game.players), "wrong players")
        inner.check(game, inner.players, combined=True)
        require(self.stand_ins and set(self.stand_ins) <= set(inner.players), "no stand-ins")
        for k, v in enumerate(inner.players):
            if v not in self.stand_ins:
                require_role(game, v, inner.game.colors[k], useful(inner.game, k))
                continue
            outer.check(game, [*before, v, *after], combined=True)
            colors = inner.game.colors[k] * outer.game.colors[position]
            require_role(game, v, colors, useful(inner.game, k) * useful(outer.game, position))
        for i, v in enumerate(outer.players):
            if i != position:
                require_role(game, v, outer.game.colors[i], useful(outer.game, i))
        outer.strategy.check()
        inner.strategy.check()
        return f"both games of the {self.data['step']} win, and they fit together"


class Join(Substitution):
    """Only a clique of the inner game stands in. The replaced hat is the sum of its high digits.

    If nobody outside the clique is right, the replaced player's guess is, so each of the clique
    can solve for their own high digit. One of them also has the low digit.
    """

    def high_sum(self, hats: Hats, but: int | None = None) -> int:
        colors = dict(zip(self.inner.players, self.inner.game.colors, strict=True))
        return sum(hats[u] // colors[u] for u in self.stand_ins if u != but)

    def replaced_hat(self, hats: Hats) -> int:
        return self.high_sum(hats) % self.outer.game.colors[self.position]

    def high_guess(self, v: int, hats: Hats, replaced: set[int]) -> set[int]:
        modulus = self.outer.game.colors[self.position]
        return {(total - self.high_sum(hats, but=v)) % modulus for total in replaced}

    def check(self) -> str:
        clique = set(self.stand_ins)
        require(len(clique) == len(self.stand_ins), "a player is in the clique twice")
        require(all(clique <= {v, *self.game.sees[v]} for v in clique), "it is no clique")
        return super().check()


class Switch(Strategy):
    """A player with 2 colors lets their neighbors have new colors, beyond those of a winning game.

    The switch bets on 0 if a new color is worn, and on 1 if not. If that is wrong, either the
    switch wears 1 and the neighbors name their new colors, or it wears 0 and the old game is won.
    """

    def __init__(self, game: Game, data: dict[str, Any]) -> None:
        super().__init__(game, data)
        self.switch: int = data["player"]
        self.inner = Part(data["inner"])
        self.old = dict(zip(self.inner.players, self.inner.game.colors, strict=True))
        self.raised = [v for v, colors in self.old.items() if colors < game.colors[v]]

    def guess(self, v: int, hats: Hats, heard: Sequence[int]) -> set[int]:
        inner, named = self.inner, set[int]()
        if v == self.switch:
            named = {int(all(hats[u] < self.old[u] for u in self.raised))}
        elif v in self.raised and hats[self.switch]:
            named = set(range(self.old[v], self.game.colors[v]))
        elif v in self.old:
            k = inner.players.index(v)
            seen = {j: hats[inner.players[j]] % inner.game.colors[j] for j in inner.game.sees[k]}
            named = inner.strategy.guess(k, seen, ())
        return spoken(self.game, v, named)

    def check(self) -> str:
        game, inner, switch = self.game, self.inner, self.switch
        require(switch in game.players and switch not in self.old, "the switch is no new player")
        require_role(game, switch, 2, 1)
        inner.check(game, inner.players, combined=True)
        for k, v in enumerate(inner.players):
            require_role(game, v, self.old[v] + game.guesses[v], useful(inner.game, k))
        for v in self.raised:
            require(v in game.sees[switch] and switch in game.sees[v], "the switch is out of sight")
        inner.strategy.check()
        return "the game behind the switch wins, and each new color can be named"

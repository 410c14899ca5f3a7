"""The rules. Players and colors are numbered from 0, and `hats` maps players to colors."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

Hats = dict[int, int]


def require(condition: object, fault: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {fault}")


class Game:
    def __init__(self, data: dict[str, Any], **expressions: Callable[..., int]) -> None:
        """Its `where` is a function of the hats, and its `goal` one of those and what was said."""
        self.where, self.goal = expressions.get("where"), expressions.get("goal")
        self.sees: list[list[int]] = data["sees"]
        self.colors: list[int] = data["colors"]
        self.guesses: list[int] = data["guesses"]
        self.players = range(len(self.sees))
        # How many colors or answers each can name. A player with no guess says nothing.
        self.choices = [
            (len(data.get("answers", ())) or self.colors[v]) if self.guesses[v] else 0
            for v in self.players
        ]
        self.neighbors = [set(seen) for seen in self.sees]
        for v in self.players:
            require(v not in self.sees[v], "nobody may see their own hat")
            for u in self.sees[v]:
                self.neighbors[u].add(v)

        rule, goal = data["deal_rule"], data["goal"]
        self.supply: list[int] = rule["supply"] if isinstance(rule, dict) else []
        self.proper = "proper" in rule
        self.distinct = rule == "distinct"
        self.in_turn = data.get("in_turn", False)
        self.passing = goal == "none-wrong" or data.get("passing", False)
        size, least = len(self.sees), goal.startswith("at-least:") and int(goal[9:])
        self.needed = least or {"all": size, "majority": size // 2 + 1}.get(goal, 1)

    def may_wear(self, v: int, hat: int, hats: Hats) -> bool:
        """Whether player v can be dealt this hat, when others wear these."""
        return not (
            (self.proper and any(hats.get(u) == hat for u in self.neighbors[v]))
            or (self.distinct and hat in hats.values())
            or (self.supply and Counter(hats.values())[hat] >= self.supply[hat])
            or (self.where and len(hats) == len(self.sees) - 1 and not self.where({**hats, v: hat}))
        )

    def deals(self, players: Sequence[int]) -> Iterator[Hats]:
        """Every allowed way to give hats to these players."""
        unfinished: list[Hats] = [{}]
        while unfinished:
            hats = unfinished.pop()
            if len(hats) == len(players):
                yield hats
                continue
            v = players[len(hats)]
            allowed = [hat for hat in range(self.colors[v]) if self.may_wear(v, hat, hats)]
            unfinished += [{**hats, v: hat} for hat in allowed]


class Strategy:
    def __init__(self, game: Game, data: dict[str, Any]) -> None:
        self.game, self.data = game, data

    def guess(self, v: int, hats: Hats, heard: Sequence[int]) -> set[int]:
        """The colors that player v names, given only the hats that v sees. No color is a pass."""
        raise NotImplementedError

    def wins(self, hats: Hats) -> bool:
        game = self.game
        right = wrong = 0
        heard: list[int] = []
        said: list[set[int]] = []
        for v in game.players:
            named = self.guess(v, {u: hats[u] for u in game.sees[v]}, heard)
            require(len(named) <= game.guesses[v], f"player {v} names too many colors")
            right += hats[v] in named
            wrong += bool(named) and hats[v] not in named
            said.append(named)
            if game.in_turn or game.goal:
                require(
                    named or game.passing or not game.guesses[v], f"player {v} may not stay silent"
                )
                require(named <= set(range(game.choices[v])), f"player {v} names no color")
            if game.in_turn:
                heard.append(min(named, default=game.choices[v]))
        if game.goal:
            return bool(game.goal(hats, said))
        return right >= game.needed and not (game.passing and wrong)

    def play(self, deals: Iterable[Hats]) -> int:
        """Exits if one of them is lost. Returns their number."""
        played = 0
        for hats in deals:
            if not self.wins(hats):
                raise SystemExit(f"FAILED: the deal {list(hats.values())} is lost")
            played += 1
        return played

    def check(self) -> str:
        """Exits unless the strategy wins. Returns what was checked."""
        return f"played all {self.play(self.game.deals(self.game.players)):,} deals"


class Tables(Strategy):
    """`tables[v][i]` is v's guess on view i: a color, a list of colors, or None for a pass.

    The digits of i, most significant first, are the hats of `sees[v]` and then the earlier guesses
    if the players speak in turn. A pass is heard as one past the last color.
    """

    def guess(self, v: int, hats: Hats, heard: Sequence[int]) -> set[int]:
        view = 0
        for u in self.game.sees[v]:
            view = view * self.game.colors[u] + hats[u]
        for u, word in enumerate(heard):
            view = view * max(self.game.choices[u] + self.game.passing, 1) + word
        entry = self.data["tables"][v][view]
        return set() if entry is None else {entry} if isinstance(entry, int) else set(entry)

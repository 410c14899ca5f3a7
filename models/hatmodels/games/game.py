"""A game, and the one statement of each of its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

from hatmodels.errors import InputError, quoted
from hatmodels.expressions.names import Names
from hatmodels.expressions.terms import Condition, Operation
from hatmodels.games.arguments import (
    answer_names,
    chances_of,
    flag,
    palette,
    per_player,
)
from hatmodels.games.goals import (
    OF_THE_DEAL,
    canonical_goal,
    goal_condition,
    is_expression,
    right_guesses_needed,
    score_condition,
    texts_of,
)
from hatmodels.games.variants import BASIC_DEALS, Deals, Goal, Timing
from hatmodels.graphs.graph import SightGraph
from hatmodels.graphs.graph_text import parse_graph
from hatmodels.graphs.sight import Sight
from hatmodels.showing import Drawn

if TYPE_CHECKING:
    import networkx as nx

PerPlayer = int | Sequence[int] | Mapping[Any, int]

_NEEDS_EXPRESSION = "with answers, the goal must be an expression, such as 'guess[0] == hat[1]'"


@dataclass(frozen=True, init=False)
class Game(Sight, Drawn):
    """A sight graph, the colors and guesses of each player, the deals that occur, and a goal.

    A game is frozen and hashable. Its attributes give players and colors by position, from 0:
    `players` has the names, `sees[v]` those whom v sees, and `colors[v]` and `guesses[v]` counts.

    Args:
        graph: A networkx graph or digraph, in which an arc u -> v means that u sees v's hat; or
            text such as "C4", "Dlc" or "ann-bob,bob:cy".
        colors: A count, one count a player (a list, or a mapping by name), or a list of names.
            A name that looks like a range, a count or a chance is refused. A mapping such as
            `{"red": 0.7, "blue": 0.3}` gives the names and the `chances`.
        guesses: How many colors each player may name, in the same forms as a count of colors.
            A player with none is a bystander, who is seen and says nothing.
        proper: Neighbors never wear the same color.
        supply: The bag that the hats come from: each color's name with its number of hats, or
            just those numbers. It takes the place of `colors`.
        distinct: All hats differ.
        goal: "any", "at-least:K", "majority", "all", "none-wrong", or an expression such as
            "right == 4 or wrong == 4". A list of goals must all be met.
        in_turn: The players speak in order, and hear the earlier guesses.
        color_names: Names for the colors, where `colors` has counts. Any text will do.
        where: An expression such as "hat[0] < hat[1]", or a list of them. Only the deals that meet
            it occur.
        passing: Players may pass. The goal "none-wrong" implies it.
        chances: How likely each color is on each hat. Only scores depend on it.
        answers: What each player may say in place of a color: a count, a range, or a list of names
            or of whole numbers. The goal must then be an expression, or there must be a score.
        score: An expression such as "right - wrong", whose mean `optimize` raises. It takes the
            place of the goal.

    Raises:
        InputError: An argument is wrong or past a limit, or the rules cannot go together.

    >>> Game("C4", colors=["red", "yellow", "blue"]).colors
    (3, 3, 3, 3)
    """

    players: tuple[str, ...]
    sees: tuple[tuple[int, ...], ...]
    colors: tuple[int, ...]
    guesses: tuple[int, ...]
    proper: bool
    supply: tuple[int, ...] | None
    distinct: bool
    goal: str
    in_turn: bool
    color_names: tuple[str, ...] | None
    where: str | None
    passing: bool
    chances: tuple[Fraction, ...] | None
    answers: tuple[str, ...] | None
    score: str | None

    def __init__(
        self,
        graph: "nx.Graph[Any] | SightGraph | str",
        colors: PerPlayer | Sequence[str] | Mapping[str, Any] | None = None,
        *,
        guesses: PerPlayer = 1,
        proper: bool = False,
        supply: Mapping[str, int] | Sequence[int] | None = None,
        distinct: bool = False,
        goal: str | Sequence[str] = "any",
        in_turn: bool = False,
        color_names: Sequence[str] | None = None,
        where: str | Sequence[str] | None = None,
        passing: bool = False,
        chances: Sequence[Fraction | float | str] | None = None,
        answers: int | Sequence[str] | Sequence[int] | None = None,
        score: str | None = None,
    ) -> None:
        sight = sight_graph(graph)
        colors, drawn = chances_of(colors, chances)
        counts, names, bag = palette(sight.players, colors, color_names, supply)
        vars(self).update(
            players=sight.players,
            sees=sight.sees,
            colors=counts,
            guesses=per_player(sight.players, guesses, "guesses", least=0),
            supply=bag,
            in_turn=flag(in_turn, "in_turn"),
            color_names=names,
            passing=flag(passing, "passing"),
            chances=drawn,
            answers=answer_names(answers),
        )
        if not any(self.guesses):
            raise InputError("guesses: somebody must have one")
        if self.answers and max(self.guesses) > 1:
            raise InputError("a player gives one answer: guesses must be 1, or 0")
        where, stated = self._read_where(where)
        distinct = flag(distinct, "distinct") or stated is Deals.DISTINCT
        proper = flag(proper, "proper") or stated is Deals.PROPER
        goal, passing = canonical_goal(goal, self._names(max(self.guesses)))
        # Distinct hats are proper already.
        vars(self).update(where=where, distinct=distinct, proper=proper and not distinct)
        vars(self).update(goal=goal, passing=passing, score=score)
        if score is not None:
            vars(self).update(score=score_condition(score, goal, self.names).text)
        self._refuse_nonsense()

    def _refuse_nonsense(self) -> None:
        """Raises InputError if the rules cannot go together."""
        if self.distinct and self.supply is not None:
            raise InputError("distinct hats are a supply of one hat a color: give only one of them")
        if self.supply is not None and sum(self.supply) < self.size:
            raise InputError(f"too few hats: {sum(self.supply)} for {self.size} players")
        if self.distinct:
            for rank, count in enumerate(sorted(self.colors), start=1):
                if count < rank:
                    players = sum(own <= count for own in self.colors)
                    raise InputError(f"too few hats: {count} distinct ones for {players} players")
        if self.chances and (self.supply or set(self.colors) != {len(self.chances)}):
            raise InputError(
                f"{len(self.chances)} chances need that many colors for all, and no supply"
            )
        if self.needed > len(self.speakers):
            who = "players who guess" if 0 in self.guesses else "players"
            raise InputError(f"goal {self.goal} asks for more than the {len(self.speakers)} {who}")
        if self.answers and self.goal != "any" and not is_expression(self.goal):
            raise InputError(_NEEDS_EXPRESSION)
        colors = {name.casefold(): name for name in self.color_names or ()}
        for name in set(self.answers or ()) - set(self.color_names or ()):
            if alike := colors.get(name.casefold()):
                raise InputError(f"the answer {quoted(name)} is nearly the color {quoted(alike)}")
        if self.in_turn and max(self.guesses) > 1:
            raise InputError("players who speak in turn say one color each: guesses must be 1")

    def _read_where(self, given: object) -> tuple[str | None, Deals]:
        """The condition in its one spelling, or else the basic kind of deal that it spells out."""
        if given is None or not (texts := texts_of(given, "where")):
            return None, Deals.ALL
        from hatmodels.expressions.parsing import all_of
        from hatmodels.games.conditions import kind_stated

        where = all_of(texts, self._names(), "where")
        kind = kind_stated(where, self.sees, has_supply=self.supply is not None)
        return where.text if kind is Deals.CONDITION else None, kind

    def _names(self, guesses: int = 0) -> Names:
        """With no guesses, for a condition on the deal."""
        colors = self.color_names or max(self.colors)
        if not guesses:
            return Names(self.players, colors)
        bystanders = frozenset(v for v, own in enumerate(self.guesses) if not own)
        return Names(self.players, colors, 1, guesses, self.passing, self.answers, bystanders)

    def check_has_verdict(self) -> None:
        """Raises InputError unless it makes sense to ask whether this game wins."""
        if self.score is not None:
            raise InputError("a game with a score is neither won nor lost: use optimize")
        if self.answers and not is_expression(self.goal):
            raise InputError(_NEEDS_EXPRESSION)

    # The rules. Hats and counts may be numbers, or numpy arrays with one cell a deal.

    def may_wear(self, v: int, hat: Any, worn: Mapping[int, Any]) -> Any:
        """Whether player v can be dealt this hat, when others wear those in `worn`."""
        allowed = hat < self.colors[v]
        for u, other in worn.items():
            if self.distinct or (self.proper and u in self.neighbors[v]):
                allowed = allowed & (hat != other)
        if self.supply is not None:
            import numpy as np

            taken = sum(hat == other for other in worn.values())
            allowed = allowed & (taken < np.asarray(self.supply)[hat])
        if len(worn) == self.size - 1 and self.deal_condition:
            from hatmodels.games.conditions import value_on

            allowed = allowed & (value_on(self.names, self.deal_condition, {**worn, v: hat}) != 0)
        return allowed

    def points(
        self,
        right: Any,
        wrong: Any,
        hats: Mapping[int, Any] | None = None,
        said: Sequence[Any] = (),
    ) -> Any:
        """What a deal earns, given how many players guessed right and how many wrong.

        That is 1 if the goal is met, or the score less its `score_span[0]`. A goal of the kind
        EXPRESSION also needs the hats, and the color or answer that each player said.
        """
        if not self.goal_condition:
            return (right >= self.needed) & (wrong == 0) if self.passing else right >= self.needed
        from hatmodels.games.conditions import value_on

        value = value_on(self.names, self.goal_condition, hats or {}, right, wrong, said)
        return value.astype("int64") - self.score_span[0] if self.score else value != 0

    def meets_goal(self, right: Any, wrong: Any) -> Any:
        """Whether a deal is won, under a goal that only counts."""
        return self.points(right, wrong) == self.top_points

    @cached_property
    def score_span(self) -> tuple[int, int]:
        """Two numbers between which a deal's score lies. A goal scores 0 or 1."""
        return self.goal_condition.term.span if self.goal_condition and self.score else (0, 1)

    @property
    def top_points(self) -> int:
        """No deal earns more. One that earns so many is won."""
        return self.score_span[1] - self.score_span[0]

    @cached_property
    def names(self) -> Names:
        """What the goal or the score can speak of."""
        return self._names(max(self.guesses))

    @cached_property
    def deal_condition(self) -> Condition | None:
        """`where`, parsed."""
        if self.where is None:
            return None
        from hatmodels.expressions.parsing import parse

        return parse(self.where, self._names())

    @cached_property
    def goal_condition(self) -> Condition | None:
        """The score or the goal, parsed. None for a named goal under its usual rules."""
        if self.score is not None:
            return score_condition(self.score, self.goal, self.names)
        self.check_has_verdict()
        is_usual = self.passing == (self.goal == "none-wrong") and 0 not in self.guesses
        return (
            None
            if is_usual and not is_expression(self.goal)
            else goal_condition([self.goal], self.names)
        )

    @property
    def reads_guesses(self) -> bool:
        """Whether it matters what was said, and not only who was right."""
        goal = self.goal_condition
        return bool(self.answers or (goal and Operation.GUESS in goal.operations))

    @cached_property
    def speakers(self) -> tuple[int, ...]:
        """The players who are no bystanders."""
        return tuple(v for v, own in enumerate(self.guesses) if own)

    @cached_property
    def needed(self) -> int:
        """How many players must be right under a named goal. It is 0 for an expression."""
        return (
            0 if is_expression(self.goal) else right_guesses_needed(self.goal, len(self.speakers))
        )

    @property
    def must_guess(self) -> bool:
        """Whether silence breaks the rules. Elsewhere it is a pass, or no better than a guess."""
        return not self.passing and (self.in_turn or self.goal_condition is not None)

    def heard(self, v: int) -> range:
        """The players whose guesses v hears."""
        return range(v if self.in_turn else 0)

    def choices(self, v: int) -> int:
        """How many colors or answers v can name."""
        if not self.guesses[v]:
            return 0
        return len(self.answers) if self.answers else self.colors[v]

    def utterances(self, v: int) -> int:
        """How many things v can be heard to say. Silence counts as one past the last choice."""
        return self.choices(v) + (self.passing or not self.guesses[v])

    def view_shape(self, v: int) -> tuple[int, ...]:
        """The base of each digit of v's view: the hats seen, then the guesses heard."""
        return (*(self.colors[u] for u in self.sees[v]), *map(self.utterances, self.heard(v)))

    # What follows from the rules.

    @cached_property
    def deal_kind(self) -> Deals:
        """Which deals occur."""
        if self.where is not None:
            return Deals.CONDITION
        if self.supply is not None:
            return Deals.PROPER_SUPPLY if self.proper else Deals.SUPPLY
        return Deals.DISTINCT if self.distinct else Deals.PROPER if self.proper else Deals.ALL

    @cached_property
    def goal_kind(self) -> Goal:
        """By its meaning, so that "at-least:1" is of the same kind as "any"."""
        if self.goal_condition:
            if self.goal_condition.operations & OF_THE_DEAL or self.answers or 0 in self.guesses:
                return Goal.EXPRESSION
            return Goal.SCORE if self.score else Goal.TALLY
        if self.goal == "none-wrong":
            return Goal.NONE_WRONG
        return Goal.ONE_RIGHT if self.needed == 1 else Goal.SEVERAL_RIGHT

    @property
    def kinds(self) -> tuple[Deals, Goal, Timing]:
        """Its kind of deal, of goal and of timing, for a `Scope`."""
        return self.deal_kind, self.goal_kind, Timing.IN_TURN if self.in_turn else Timing.AT_ONCE

    @property
    def all_deals(self) -> bool:
        """Whether every way to give each player one of their colors occurs."""
        return self.deal_kind is Deals.ALL

    @property
    def colors_are_alike(self) -> bool:
        """Any renaming of the colors, made for all players together, keeps the deals."""
        one_palette = len(set(self.colors)) == 1
        return self.deal_kind in BASIC_DEALS and one_palette and len(set(self.supply or ())) <= 1

    def view_count(self, v: int) -> int:
        """The entries of v's table, with views that cannot occur."""
        return prod(self.view_shape(v))

    def useful_guesses(self, v: int) -> int:
        """The guesses of v, but no more than v has colors."""
        return min(self.guesses[v], self.colors[v])

    def share(self, v: int) -> Fraction:
        """The share of all deals on which v is right, if v uses every guess and hears nothing."""
        return Fraction(self.useful_guesses(v), self.colors[v])

    def color_name(self, color: int) -> str:
        """Its name, or else its number as text."""
        return self.color_names[color] if self.color_names else str(color)

    def guess_name(self, guess: int) -> str:
        """The name of an answer, or of a color."""
        return self.answers[guess] if self.answers else self.color_name(guess)

    def rules(self) -> dict[str, Any]:
        """The arguments of the constructor, but for the graph."""
        rules = {name: getattr(self, name) for name in self.__dataclass_fields__}
        del rules["players"], rules["sees"]
        return rules | {"passing": self.passing and self.goal != "none-wrong"}

    def replace(self, **changes: Any) -> "Game":
        """This game with some arguments of the constructor changed."""
        arguments = self.rules()
        if "graph" not in changes:
            arguments["graph"] = SightGraph(self.players, self.sees)
        if "colors" in changes or changes.get("supply") is not None:
            arguments |= {"color_names": None, "chances": None}
        if "goal" in changes:
            arguments["score"] = None
        return Game(**(arguments | changes))

    def among(
        self,
        kept: Sequence[int],
        colors: Mapping[int, int] | None = None,
        guesses: Mapping[int, int] | None = None,
    ) -> "Game":
        """The game of these players alone, in this order, with some counts changed."""
        if self.where or self.goal_kind is Goal.EXPRESSION:
            raise InputError("the game's expressions are about all its players, in their order")
        position = {v: i for i, v in enumerate(kept)}
        sees = tuple(tuple(position[u] for u in self.sees[v] if u in position) for v in kept)
        return self.replace(
            graph=SightGraph(tuple(self.players[v] for v in kept), sees),
            colors=[(colors or {}).get(v, self.colors[v]) for v in kept],
            guesses=[(guesses or {}).get(v, self.guesses[v]) for v in kept],
        )


def sight_graph(graph: "nx.Graph[Any] | SightGraph | str") -> SightGraph:
    """A graph in any form that `Game` takes."""
    if isinstance(graph, SightGraph):
        return graph
    if isinstance(graph, str):
        return parse_graph(graph)
    if not hasattr(graph, "adj"):
        raise InputError(f"expected a networkx graph or a graph's name, not {quoted(graph)}")
    return SightGraph.from_networkx(graph)

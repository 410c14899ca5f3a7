"""The options that several commands share. A group is keyword arguments of the functions."""

import functools
import inspect
import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from typer import Argument, Option

from hatmodels.errors import InputError, quoted
from hatsolver.processes.budget import DEFAULT_MEMORY, DEFAULT_SECONDS
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.scheduling.context import Context
from hatsolver.search.engines import engines

GameArgument = Annotated[
    str,
    Argument(
        metavar="GAME",
        help="A name (C4, K3,3, K5-e, petersen), graph6, edges (ann-bob,bob:cy), or a file.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Save = Annotated[Path | None, Option("--save", metavar="FILE", help="Write all that verify needs.")]
Start = Annotated[
    Path | None, Option("--start", metavar="FILE", help="Begin from the strategy in this file.")
]
Memory = Annotated[str, Option("--memory", metavar="SIZE", help="The most memory, such as 500M.")]


def seconds(name: str, of_what: str) -> Any:
    """An option that is typed as text, and reaches the command as a number."""

    def parse(value: str) -> float:
        text = value.strip().lower()
        try:
            return math.inf if text == "none" else float(text.removesuffix("s"))
        except ValueError:
            raise InputError(f"{name} takes seconds or none, not {quoted(value)}") from None

    return Option(name, metavar="SECONDS", help=f"Seconds for {of_what}, or none.", callback=parse)


def one_engine(for_scores: bool) -> Any:
    names = ", ".join(engines(for_scores=for_scores))
    return Option("--engine", metavar="NAME", help=f"One engine alone: {names}.")


class OptionGroup(dict[str, Any]):
    """The attributes of a subclass declare options. An instance holds those that have a value."""


class RuleOptions(OptionGroup):
    colors: Annotated[
        str | None,
        Option(
            "-q",
            "--colors",
            "--colours",
            metavar="COLORS",
            help="A count (3), one count a player (2,3,6), names (red,yellow,blue), or "
            "chances (red=0.7,blue=0.3).",
        ),
    ] = None
    guesses: Annotated[
        str | None,
        Option("--guesses", metavar="N", help="Guesses each, or one count a player, or 0."),
    ] = None
    proper: Annotated[bool, Option("--proper", help="Neighbors never share a color.")] = False
    supply: Annotated[
        str | None, Option("--supply", metavar="HATS", help="A bag of hats: black=3,white=2.")
    ] = None
    distinct: Annotated[bool, Option("--distinct", help="All hats differ.")] = False
    goal: Annotated[
        list[str] | None,
        Option(
            "--goal",
            metavar="GOAL",
            help="any (the default), at-least:K, majority, all, none-wrong, or an expression: "
            "'right == 4 or wrong == 4'. Repeated, all must be met.",
        ),
    ] = None
    where: Annotated[
        list[str] | None,
        Option("--where", metavar="EXPR", help="Only these deals occur: 'hat[0] < hat[1]'."),
    ] = None
    passing: Annotated[bool, Option("--passing", help="Players may pass.")] = False
    in_turn: Annotated[
        bool, Option("--in-turn", help="Players speak in order, and hear earlier guesses.")
    ] = False
    answers: Annotated[
        str | None,
        Option(
            "--answers",
            metavar="ANSWERS",
            help="What players say in place of a color: a count (3), a range (-2..2), or names.",
        ),
    ] = None
    input_format: Annotated[
        str | None,
        Option(
            "--input-format",
            metavar="FORMAT",
            help="Where a game's file is ambiguous: graph6, edges, arcs, counted-edges, links, "
            "adjacency-list, directed-adjacency-list, matrix, showg, graphml, gml, gexf, dot, "
            "pajek, toml, json.",
        ),
    ] = None


class RunOptions(OptionGroup):
    time_limit: Annotated[str, seconds("--time-limit", "a game")] = f"{DEFAULT_SECONDS:g}"
    workers: Annotated[
        int | None, Option("--workers", metavar="N", help="Cores to use.  [default: all]")
    ] = None
    memory: Memory = DEFAULT_MEMORY
    seed: Annotated[int, Option("--seed", min=0, help="The seed of all random choices.")] = 0


class SearchOptions(RunOptions):
    without: Annotated[
        list[str] | None,
        Option("--without", metavar="NAME", help="Switch off a rule or a technique. Repeatable."),
    ] = None
    store: Annotated[
        Path | None, Option("--store", metavar="DIR", help="Keep answers here, and reuse them.")
    ] = None
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster.")
    ] = None


class EvidenceOptions(SearchOptions):
    certify: Annotated[bool, Option("--certify", help="Accept only a checked certificate.")] = False
    trust_solver: Annotated[
        bool, Option("--trust-solver", help="Take a solver's word for a loss or a bound.")
    ] = False
    engine: Annotated[str | None, one_engine(for_scores=False)] = None


class FormOptions(OptionGroup):
    affine: Annotated[
        bool, Option("--affine", help="Look only for sums modulo the colors, and print formulas.")
    ] = False
    field: Annotated[
        bool, Option("--field", help="The same, with sums in the finite field of that size.")
    ] = False
    symmetry: Annotated[
        list[str] | None,
        Option(
            "--symmetry",
            metavar="CYCLES",
            help="Demand a symmetry: 'players (0 1 2); colors (0 1)'. One option a generator.",
        ),
    ] = None


class ClimbOptions(OptionGroup):
    restart_after: Annotated[
        int, Option("--restart-after", metavar="STEPS", help="When hill-climb starts again.")
    ] = Context.restart_after
    give_up_after: Annotated[
        int, Option("--give-up-after", metavar="STEPS", help="When a heuristic gives up.")
    ] = Context.give_up_after


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a group of options, or `Rules`, as one parameter. Typer sees many."""
    parameters, groups = [], {}
    for name, own in inspect.signature(command).parameters.items():
        own = own.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        group = RuleOptions if own.annotation is Rules else own.annotation
        if not (inspect.isclass(group) and issubclass(group, OptionGroup)):
            parameters.append(own)
            continue
        hints = get_type_hints(group, include_extras=True)
        groups[name] = own.annotation, hints
        for key, hint in hints.items():
            parameters.append(own.replace(name=key, annotation=hint, default=getattr(group, key)))

    @functools.wraps(command)
    def expanded(**given: Any) -> None:
        for name, (group, keys) in groups.items():
            values = {key: given.pop(key) for key in keys}
            given[name] = group(**{key: each for key, each in values.items() if each is not None})
        command(**given)

    vars(expanded)["__signature__"] = inspect.Signature(parameters)
    expanded.__annotations__ = {each.name: each.annotation for each in parameters}
    return expanded

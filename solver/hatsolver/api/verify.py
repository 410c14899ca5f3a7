"""`verify`: check the claims of a saved result, or of anybody's strategy, with no solver."""

import os
import re
import sys
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, cast

from hatmodels.answers.verdicts import Verification
from hatmodels.errors import InputError, faults_in, quoted
from hatmodels.fields import game_to_json
from hatmodels.games.game import Game
from hatsolver.answers.stops import OUT_OF_TIME, Stopped
from hatsolver.answers.strategy import Strategy
from hatsolver.files.lines import numbered_lines
from hatsolver.files.syntax import parse_json
from hatsolver.files.text import StrPath, read_text
from hatsolver.processes.budget import DEFAULT_MEMORY, Budget
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.saving.refutations import held
from hatsolver.saving.results import Answer, to_json
from hatsolver.saving.strategies import strategy_to_json
from hatsolver.verifying.objects import verify_json

_NO_MEMORY_LIMIT = 1 << 59
_SEVERAL_OBJECTS = re.compile(r"\s*\{.*\}[ \t]*\n\s*\{")  # no single JSON value begins so


@dataclass(frozen=True)
class _File:
    """A file or a store."""

    name: str
    path: Path
    folder: Path  # where its large proofs lie
    text: str | None  # of a pipe, which a child process could not read

    @property
    def has_many(self) -> bool:
        """Whether it is known, unread, to be a store or the lines of a batch."""
        is_store = self.text is None and self.path.is_dir()
        return is_store or Path(self.name).suffix.lower() == ".jsonl"


@dataclass(frozen=True)
class JsonObject:
    """The content of a file, and the folder where its large proofs lie."""

    data: Mapping[str, Any]
    folder: Path


_Source = _File | JsonObject | Answer
# The one answer; or one of many, after its place; or why the check ended early.
_Report = Verification | tuple[str, Verification | None] | Stopped


def verify(
    source: StrPath | Mapping[str, Any] | JsonObject | Answer | Strategy | Iterable[Sequence[Any]],
    *,
    game: Game | None = None,
    certify: bool = False,
    time_limit: float | None = None,
    memory: int | str | None = DEFAULT_MEMORY,
) -> Verification:
    """Check every claim of a verdict, a hat number, a score, or a bare strategy.

    Args:
        source: A result, its JSON object, or its file ("-" is standard input). A folder is a
            store, and a file may hold the JSON Lines of a batch; every result in those is checked.
            It may also be a `Strategy`, or rows of player, view and guess, as a list or a CSV file.
        game: The game that such rows are for. The CSV that `export` writes needs none if all deals
            occur and the goal is "any".
        certify: It makes no difference, since a solver's word is never taken.
        time_limit: Seconds for the whole check, or None for no limit.
        memory: The most memory, in bytes or as text such as "4G", or None for no limit. With
            neither limit, the check runs in this process.

    Returns:
        What was found. `valid` is True, False, or None if the claim could not be checked, as
        past a limit. For a store or a batch it also counts the results that were `verified`,
        `unchecked` and `rejected`, and the lines that were `skipped`.

    Raises:
        InputError: A limit is wrong, or the file cannot be read or is no result at all.

    >>> pair = {"sees": [[1], [0]], "colors": 2}
    >>> verify({"game": pair, "strategy": {"tables": [[0, 1], [1, 0]]}}).message
    'the strategy wins all 4 deals'
    """
    limited = time_limit is not None or memory is not None
    budget = Budget.of(time_limit, 1, _NO_MEMORY_LIMIT if memory is None else memory)
    if not isinstance(game, Game | None):
        raise InputError(f"expected a Game, not {quoted(game)}")
    given = _located(rows_as_json(source, game, Rules()) if game or is_table(source) else source)
    arguments = given, sys.get_int_max_str_digits()
    with closing(_in_child(arguments, budget) if limited else _check(*arguments)) as reports:
        first = next(reports, None)
        if isinstance(first, Verification):
            next(reports, None)  # so that a child ends its job, and can be used again
            return first
        if isinstance(first, Stopped) and not (isinstance(given, _File) and given.has_many):
            return Verification(None, first.reason, cut_short=True)
        from hatsolver.store.auditing import audit

        return audit(cast("Iterable[Any]", chain([first] if first else [], reports)))


def is_table(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and Path(source).suffix.lower() in (".csv", ".tsv")


def rows_as_json(source: Any, game: Game | str | None, rules: Rules) -> dict[str, Any]:
    """Rows of player, view and guess, or their file. With no game, they must tell their graph."""
    from hatsolver.readers.games import read_game, with_rules
    from hatsolver.readers.strategy_rows import Rows

    name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    if name:
        source = read_text(name)
    is_object = source.lstrip().startswith("{") if name else isinstance(source, Mapping)
    if is_object or not isinstance(source, Iterable):
        own = f"{name} has its own game; " if name else ""
        raise InputError(f"{own}a game and rules go only with rows of player, view and guess")
    game = read_game(game, rules) if isinstance(game, str) else game
    with faults_in(name):
        rows = Rows.of_text(cast("str", source)) if name else Rows.of_values(source)
        game = game or with_rules("", *rows.graph_and_rules(), rules, any_colors=False)
        return {"game": game_to_json(game), "strategy": {"tables": rows.tables(game)}}


def _located(source: object) -> _Source:
    """A child has its own working folder, and its own idea of /dev/stdin."""
    if isinstance(source, Answer):
        return source
    if isinstance(source, Strategy):
        source = {"game": game_to_json(source.game), "strategy": strategy_to_json(source)}
    if isinstance(source, JsonObject):
        return replace(source, folder=source.folder.absolute())
    if isinstance(source, Mapping):
        return JsonObject(dict(source), Path.cwd())
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a result, its JSON object or a file, not {quoted(source)}")
    name, path = os.fspath(source), Path(source)
    is_stream = name == "-" or not (path.is_file() or path.is_dir())
    text = read_text(source) if is_stream else None
    return _File(name, path.resolve(), path.parent.absolute(), text)


def _in_child(arguments: tuple[_Source, int], budget: Budget) -> Generator[_Report, None, None]:
    from hatsolver.processes import jobs

    with closing(jobs.run([(_check, arguments)], budget.deadline, budget.memory)) as reports:
        for report in reports:
            if report.kind == "yielded":
                yield report.value
                continue
            if report.kind == "failed":
                yield report.value.said_of("the check")
            return
    yield OUT_OF_TIME.said_of("the check ran")


def _check(source: _Source, digits: int) -> Generator[_Report, None, None]:
    sys.set_int_max_str_digits(digits)  # a child must read as long a count of deals as its parent
    if isinstance(source, _File):
        yield from _check_file(source)
    elif isinstance(source, JsonObject):
        yield verify_json(source.data, source.folder)
    else:
        yield verify_json(to_json(source, held), Path())


def _check_file(file: _File) -> Iterator[_Report]:
    text = file.text
    if not file.has_many:
        text = read_text(file.path) if text is None else text
        if not _SEVERAL_OBJECTS.match(text):
            data = parse_json(text, file.name)
            del text  # which may be large
            with faults_in(file.name):
                yield verify_json(data, file.folder)
            return
    from hatsolver.store import auditing

    if text is None and file.path.is_dir():
        yield from auditing.in_store(file.path)
    else:
        lines = numbered_lines(file.path) if text is None else enumerate(text.split("\n"), start=1)
        yield from auditing.in_lines(lines, file.folder, file.name)

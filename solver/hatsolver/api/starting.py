"""The strategy that a search starts from."""

import os

from hatmodels import fields
from hatmodels.constructions import Tables
from hatmodels.errors import InputError, faults_in, quoted
from hatmodels.games.game import Game
from hatsolver.answers.result import Result
from hatsolver.answers.score import Score
from hatsolver.answers.strategy import Strategy
from hatsolver.api.verify import is_table, rows_as_json
from hatsolver.check.rejection import Rejected
from hatsolver.check.strategies.counting import check_entries
from hatsolver.files.syntax import read_json
from hatsolver.files.text import StrPath
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.saving.strategies import read_strategy


def starting_tables(start: Strategy | Result | Score | StrPath, game: Game) -> Tables:
    """Its tables, as a strategy for this game. The goal and the deals may differ from its own."""
    if isinstance(start, str | os.PathLike):
        return _from_file(start, game)
    strategy = start.strategy if isinstance(start, Result | Score) else start
    if not isinstance(strategy, Strategy):
        raise InputError(f"there is no strategy to start from in {quoted(start)}")
    others = {"sees": "another graph", "colors": "other colors", "in_turn": "other turns"}
    for name, other in others.items():
        if getattr(strategy.game, name) != getattr(game, name):
            raise InputError(f"the strategy to start from is for a game with {other}")
    if strategy.tabulated is None:
        raise InputError("the strategy to start from is too large to list as tables")
    try:
        check_entries(tables := Tables(game, strategy.tabulated.entries))
    except Rejected as fault:
        raise InputError(f"the strategy to start from does not fit this game: {fault}") from None
    return tables


def _from_file(path: StrPath, game: Game) -> Tables:
    """Whatever else the file claims is of no concern, since the search counts the strategy."""
    data = rows_as_json(path, game, Rules()) if is_table(path) else read_json(path)
    with faults_in(os.fspath(path)):
        if data.get("strategy") is None:
            raise InputError("it holds no strategy to start from")
        own = fields.game_from_json(data["game"]) if "game" in data else game
        return starting_tables(read_strategy(own, data["strategy"]), game)

"""Record the effort that each search needs alone, on games that no rule decides.

The searches take turns by the table's weights, until the first answers. The others then get twice
its effort, starting included. One that is never *needed*, as the only one to answer by then, can be
deleted. The record goes to efforts.csv, from which schedule.py fits the weights.
"""

import argparse
import csv
import json
import tempfile
import time
from collections import Counter, defaultdict
from math import inf
from pathlib import Path
from random import Random

from core import fresh_games, label_of, listed_games, name_of
from printing import code
from rules import DECIDED, draw

from hatmodels.errors import TooLargeError
from hatmodels.games.variants import ANY_AT_ONCE
from hatsolver import Game
from hatsolver.scheduling.checking import checked
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import EFFORT_A_SLICE
from hatsolver.search import needs, table
from hatsolver.search.deciding import EFFORT_A_BYTE, by_rules, decide

MEMORY = 2 << 30
MARGIN = 2
EFFORTS = Path(__file__).with_name("efforts.csv")
COLUMNS = "game", "column", "search", "start", "effort", "seconds", "end"


def games(seed, each):
    """Those of methods.tsv and of the core tier, and fresh ones under every rule.

    Each has its name, its verdict if that is known, and any limit of its own.
    """
    with Path(__file__).with_name("methods.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            game = Game(row["graph"], json.loads(row["colors"]), **json.loads(row["rules"] or "{}"))
            yield row["graph"], game, row["verdict"], float(row["limit"] or 0)
    for name, game, verdict in (*listed_games("core"), *fresh_games(seed, each)):
        yield name, game, verdict, 0
    for kind in DECIDED:
        random = Random(f"{seed} {kind}")
        drawn = (draw(kind, random) for _ in range(25 * each))
        left = [game for game in drawn if not by_rules(game, Context())][: each // 4]
        yield from ((f"{name_of(game)}, {kind}", game, "unknown", 0) for game in left)


class Run:
    def __init__(self, method, game, context):
        self.method, self.best = method, Incumbent(game)
        self.search = method.search(game, context.but(best=self.best, known={}))
        self.effort, self.seconds, self.is_over = 0.0, 0.0, False
        self.weight = method.weight(game, None)
        self.start = method.start + EFFORT_A_BYTE * method.memory(game)

    @property
    def end(self):
        return "answer" if self.best.answer else "exhausted" if self.is_over else "cut"

    def take_turn(self):
        began = time.process_time()
        try:
            self.effort += next(self.search).effort + EFFORT_A_SLICE
        except StopIteration as stop:
            self.best.take(stop.value)
            self.is_over = True
        except TooLargeError:
            self.is_over = True
        self.is_over |= self.best.answer is not None
        self.seconds += time.process_time() - began


def can_show(method, verdict):
    other_side = {"win": table.REFUTERS, "lose": table.FINDERS}.get(verdict, ())
    return method not in other_side or method.name == "sat"


def runs_on(game, verdict, context, limit):
    """The run of each search. There are none if the limit is spent before any answers."""
    suited = {}
    for method in (*table.FINDERS, *table.REFUTERS):
        has_weight = 0 < method.weight(game, None) < inf and "while_likely" not in method.function
        fits = has_weight and not method.lacks(game) and method.memory(game) < MEMORY
        if fits and can_show(method, verdict):
            suited.setdefault(method.function, method)
    runs, answered = [Run(method, game, context) for method in suited.values()], None
    while not answered and (going := [run for run in runs if not run.is_over]):
        (run := min(going, key=lambda run: (run.start + run.effort) / run.weight)).take_turn()
        answered = run if run.best.answer else None
        if sum(run.effort for run in runs) > limit:
            break
    if answered:
        verdict = str(checked(game, answered.best.answer).verdict)
        for run in runs:
            most = MARGIN * (answered.start + answered.effort) * can_show(run.method, verdict)
            while not run.is_over and run.start + run.effort < most:
                run.take_turn()
    for run in runs:
        run.search.close()
    return [run for run in runs if can_show(run.method, verdict)] if answered else []


def title(method):
    """Two rows of the table may have the same function, for different games."""
    suited = next(name for name, need in vars(needs).items() if need is method.needs)
    return method.function if suited == "ANY" else f"{method.function} on {suited}"


def column_of(game):
    return "other" if game not in ANY_AT_ONCE else "huge" if needs.is_huge(game) else "plain"


def record(options):
    with tempfile.TemporaryDirectory() as folder, EFFORTS.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        without = frozenset(["theorem"])
        context = Context(Path(folder), memory=MEMORY, without=without, decide=decide)
        listed = {each[1]: each for each in games(options.seed, options.each)}
        for name, game, verdict, limit in listed.values():
            if not by_rules(game, context):
                label = label_of(game, name)
                for run in runs_on(game, verdict, context, limit or options.limit):
                    spent = round(run.start, 2), round(run.effort, 4), round(run.seconds, 3)
                    writer.writerow([label, column_of(game), title(run.method), *spent, run.end])
                file.flush()


def recorded():
    """For each game, its rows."""
    by_game = defaultdict(list)
    with EFFORTS.open(newline="") as file:
        for row in csv.DictReader(file):
            by_game[row["game"]].append(row | {key: float(row[key]) for key in COLUMNS[3:6]})
    return by_game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="otherwise only sum up the record")
    parser.add_argument("--seed", type=int, default=1, help="of the fresh games")
    parser.add_argument("--each", type=int, default=12, help="fresh games of each kind")
    parser.add_argument("--limit", type=float, default=6, help="effort for all searches together")
    if (options := parser.parse_args()).record:
        record(options)
    answers, needed = Counter(), defaultdict(list)
    for label, rows in (by_game := recorded()).items():
        answers.update({row["search"]: row["end"] == "answer" for row in rows})
        if len(own := [row["search"] for row in rows if row["end"] == "answer"]) == 1:
            needed[own[0]].append(label)
    print(f"{len(by_game)} games.\n\n| search | answers | needed | such as |")
    print("| --- | ---: | ---: | --- |")
    for search, count in answers.most_common():
        example = code(min(needed[search], key=len)) if needed[search] else ""
        print(f"| `{search}` | {count:d} | {len(needed[search])} | {example} |")


if __name__ == "__main__":
    main()

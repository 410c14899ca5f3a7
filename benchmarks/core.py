"""Run fresh games, or a tier of games.tsv, through hatsolver and two plain solvers.

Times are of whole processes. hatsolver runs with --certify, so it cites no theorem, and its time
includes the check. A solver's score is its total time on the games that any of them decides, where
one that it does not decide counts twice the limit.

With --older, a checkout of another version runs beside them, on the same libraries. The games that
both versions win are then timed in loaded processes too.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
from math import inf
from pathlib import Path
from random import Random

import networkx as nx
from printing import code

from hatmodels.graphs.graph import SightGraph
from hatsolver import Game
from hatsolver.methods.bounds.quick import by_counting, by_shearer
from hatsolver.methods.wins.cliques import by_clique, by_proper_clique
from hatsolver.saving import graph6

HERE = Path(__file__).parent
SOLVERS = ("hatsolver", "cpsat", "kissat")
# They need each compiled loop that the timed games do, so that no time goes into a first run.
WARMING_UP = (
    Game("F^nKG", 5),
    Game("K3,3", 4),
    Game("E~^w", [3, 6, 7, 5, 3, 7]),
    Game("Wd3,3", 7, proper=True),
)
LOADED = """
import json, sys, time
from hatsolver import Game, solve
for graph, colors, proper in map(json.loads, sys.stdin):
    began = time.perf_counter()
    solve(Game(graph, colors, proper=proper), certify=True, time_limit=30)
    print(time.perf_counter() - began)
    time.sleep(0.5)  # for a lane that was still busy to stop
"""


def command(solver, game, limit):
    if solver not in ("hatsolver", "older"):
        asked = json.dumps(game.sees), json.dumps(game.colors), "proper" if game.proper else "all"
        return [sys.executable, HERE / "peers.py", solver, *asked]
    options = ["--certify", "--json", "--time-limit", str(limit), *["--proper"] * game.proper]
    return [
        sys.executable,
        "-m",
        "hatsolver",
        "solve",
        name_of(game),
        "-q",
        colors_of(game),
        *options,
    ]


def name_of(game):
    return graph6.encode(SightGraph(game.players, game.sees))


def colors_of(game):
    return ",".join(map(str, game.colors if len(set(game.colors)) > 1 else game.colors[:1]))


def label_of(game, name=None):
    return f"{name or name_of(game)} with {colors_of(game)}{' proper' * game.proper}"


def environment(solver, options):
    if solver != "older":
        return None
    folders = (str(options.older / folder) for folder in ("solver", "models"))
    return os.environ | {"PYTHONPATH": os.pathsep.join(folders)}


def timed(solver, game, options):
    """The printed result and the seconds, or None if there is no verdict in time."""
    began = time.perf_counter()
    try:
        finished = subprocess.run(
            command(solver, game, options.limit),
            stdout=subprocess.PIPE,
            timeout=options.limit,
            env=environment(solver, options),
            check=False,
        )
    except subprocess.TimeoutExpired:
        return None
    seconds = time.perf_counter() - began
    result = json.loads(finished.stdout)
    return None if result["verdict"] == "unknown" else (result, seconds)


def timed_loaded(solver, games, options):
    """The seconds for all of these, in one process that has solved others before."""
    lines = (
        json.dumps([name_of(game), game.colors, game.proper]) for game in (*WARMING_UP, *games)
    )
    arguments, given = [sys.executable, "-c", LOADED], "\n".join(lines)
    printed = subprocess.check_output(
        arguments, input=given, text=True, env=environment(solver, options)
    )
    return sum(map(float, printed.split()[len(WARMING_UP) :]))


def fresh_games(seed, each):
    """Random 2-connected graphs, of three kinds, that no clique wins and no plain bound refutes."""
    random = Random(seed)
    graphs = [graph for graph in nx.graph_atlas_g()[1:] if nx.is_biconnected(graph)]
    six, seven = ([graph for graph in graphs if len(graph) == size] for size in (6, 7))
    kinds = (
        lambda: Game(random.choice(seven), random.randint(4, 5)),
        lambda: Game(random.choice(six), [random.randint(3, 7) for _ in range(6)]),
        lambda: Game(random.choice(six), random.randint(4, 11), proper=True),
    )
    for draw in kinds:
        kept = {}
        while len(kept) < each:
            game = draw()
            if not any(
                rule(game) for rule in (by_clique, by_proper_clique, by_counting, by_shearer)
            ):
                kept[game] = name_of(game), game, "unknown"
        yield from kept.values()


def listed_games(tier):
    with (HERE / "games.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["tier"] == tier:
                game = Game(row["game"], int(row["colors"]), proper=row["deals"] == "proper")
                yield row["game"], game, row["verdict"]


def run(games, options):
    """Prints a row for each game. Returns each game with its verdict and the solvers' times."""
    random, rows = Random(options.shuffle), []
    print("| game | colors | verdict | method |", " | ".join(options.solvers), "|")
    print("| --- | --- | --- | --- |" + " ---: |" * len(options.solvers))
    for name, asked, known in games:
        game, verdict, method, times = asked, known, "", {}
        if options.shuffle is not None:
            game = game.among(random.sample(range(game.size), game.size))
        for solver in options.solvers:
            result, times[solver] = timed(solver, game, options) or ({"verdict": verdict}, inf)
            if verdict not in (result["verdict"], "unknown"):
                sys.exit(f"{solver} says {result['verdict']} on {game}")
            verdict, method = result["verdict"], method or result.get("method", "")
        cells = ["-" if seconds == inf else f"{seconds:.2f}" for seconds in times.values()]
        colors = colors_of(game) + " proper" * game.proper
        print(
            f"| {code(name)} | {colors} | {verdict} | {method} |",
            " | ".join(cells),
            "|",
            flush=True,
        )
        rows.append((game, verdict, times))
    return rows


def sum_up(rows, options):
    decided = [(verdict, times) for _, verdict, times in rows if min(times.values()) < inf]

    def line(title, figure):
        print(f"| **{title}** | | | |", " | ".join(map(figure, options.solvers)), "|")

    for title, wanted in (("wins", "win"), ("losses", "lose")):
        found = [times for verdict, times in decided if verdict == wanted]
        line(title, lambda solver, found=found: str(sum(times[solver] < inf for times in found)))
    scores = {
        solver: sum(min(times[solver], 2 * options.limit) for _, times in decided)
        for solver in options.solvers
    }
    line("score", lambda solver: f"{scores[solver]:.1f}")
    print(f"\nNobody decides {len(rows) - len(decided)} of the {len(rows)} games.")
    if set(SOLVERS) <= set(options.solvers):
        peers = SOLVERS[1:]
        ratio = min(map(scores.get, peers)) / scores["hatsolver"]
        lags = [times["hatsolver"] - min(map(times.get, peers)) for _, times in decided]
        behind = sorted(round(lag, 2) for lag in lags if lag > 0)
        print(f"The better peer's score is {ratio:.1f} times ours. We are behind one by {behind}.")


def beside_older(rows, options):
    versions = "hatsolver", "older"
    won = [row for row in rows if row[1] == "win" and max(map(row[2].get, versions)) < inf]
    print(f"Both versions win {len(won)} games.")
    for solver in versions:
        seconds = sum(times[solver] for _, _, times in won)
        loaded = timed_loaded(solver, [game for game, _, _ in won], options)
        print(f"{solver}: {seconds:.1f} s by the command, and {loaded:.1f} s in a loaded process.")


def plot(rows, options):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for solver, label in zip(SOLVERS, ("hatsolver", "CP-SAT", "Kissat"), strict=True):
        seconds = sorted(times[solver] for _, _, times in rows if times[solver] < inf)
        counts = [0, *range(1, len(seconds) + 1), len(seconds)]
        axes.step([0.01, *seconds, options.limit], counts, where="post", label=label)
    axes.set(xscale="log", xlim=(0.05, options.limit), ylim=(0, len(rows)))
    axes.set(xlabel="seconds for the whole command", ylabel=f"games decided, of {len(rows)}")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.legend(loc="upper left")
    figure.savefig(options.plot, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tier", default="core", choices=("core", "hard", "open", "fresh"))
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[51, 52, 53], help="tune on 1 and 2"
    )
    parser.add_argument("--each", type=int, default=5, help="fresh games of each kind and seed")
    parser.add_argument("--solvers", nargs="+", default=SOLVERS, choices=SOLVERS)
    parser.add_argument("--older", type=Path, metavar="CHECKOUT")
    parser.add_argument("--limit", type=float, default=10, help="seconds a game")
    parser.add_argument("--shuffle", type=int, help="renumber the players, with this seed")
    parser.add_argument("--plot", metavar="FILE", help="draw the games decided against time")
    options = parser.parse_args()
    options.solvers = [*options.solvers, *["older"] * bool(options.older)]
    fresh = (game for seed in options.seeds for game in fresh_games(seed, options.each))
    for solver in {"hatsolver", "older"}.intersection(options.solvers):
        timed_loaded(solver, [], options)
    rows = run(
        dict.fromkeys(fresh) if options.tier == "fresh" else listed_games(options.tier), options
    )
    sum_up(rows, options)
    if options.plot:
        plot(rows, options)
    if options.older:
        beside_older(rows, options)


if __name__ == "__main__":
    main()

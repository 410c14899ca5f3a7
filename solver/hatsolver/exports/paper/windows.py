"""A window as a proof: its picture, its costs, and its budget worked out."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import prod

from hatmodels.encodings.window import Grid, LineCost
from hatmodels.games.game import Game
from hatmodels.games.variants import CLASSIC
from hatsolver.check.windows.line_costs import count_histograms, highest_mean, highest_total
from hatsolver.check.windows.window import Window
from hatsolver.exports.documents import Block, Figure, Prose, Table, Text
from hatsolver.wording.games import players_named

_WON = "•"


def is_by_hand(game: Game, step: Window) -> bool:
    """Whether the argument stands without the lemma and the SAT proof."""
    return not step.multipliers and step.penalty is None and bool(_rows_and_columns(game, step))


def window_blocks(game: Game, step: Window) -> list[Block]:
    premise = "Suppose that a strategy wins every deal."
    if step.spare:
        premise = f"Suppose that a strategy loses at most {step.spare} deals."
    if step.tight:
        premise += " The game is tight, so no two neighbors are ever right on the same deal."
    by_deal = list(_deal_costs(game, step)) if step.multipliers or step.penalty else []
    if not step.needs_window(game):
        return [premise, *by_deal, "No deal costs less than 0, so that mean is impossible."]
    grid = step.grid(game)
    fixed = players_named(game, step.fixed) if step.fixed else "nobody"
    worn = f", with the pattern {_numbers(step.worn)}" if step.worn else ""
    blocks: list[Block] = [
        f"{premise} Fix the hats of {fixed}{worn}. A window is the {len(grid.right)} deals that "
        f"are then left, which differ in the hats of {players_named(game, grid.free)}.",
        Figure(game, "The hats of the shaded players are fixed.", step.fixed),
        *by_deal,
        *(_line_costs(grid, step) if step.lines else ()),
        *_budget(grid, step),
    ]
    if is_by_hand(game, step):
        return blocks + _rows_and_columns(game, step)
    limit = "less than the table's cost for its tally"
    limit = limit if step.tallied else f"at most {step.costs(game).budget}"
    demands = ["every deal is won"] * (step.penalty is None)
    demands += ["no two neighbors are right together"] * step.tight
    finite = (
        "Within a window, each free player guesses from the free hats in sight, and each fixed "
        "player is right or wrong on each view of them. There is no way to choose these so that "
        f"{', '.join(demands)}{' and ' * bool(demands)}the window costs {limit}."
    )
    return [*blocks, Prose("**Finite statement.** {}", finite)]


def _numbers(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _names(game: Game, players: Iterable[int]) -> str:
    return ", ".join(game.players[v] for v in players) or "nobody"


def _deal_costs(game: Game, step: Window) -> Iterator[Block]:
    mean = step.deal_costs(game)[1]
    excused = Fraction((step.penalty or 0) * step.spare, prod(game.colors))
    yield Prose(
        "**Costs of deals.** On each deal, add up the terms below, each times its multiplier"
        + (f", and the penalty {step.penalty} if the deal is lost" if step.penalty else "")
        + f". Over all outcomes that are not barred, the least such sum is c = {excused - mean}. "
        f"Each term has the mean 0, so the sum less c has a mean of at most m = {mean}. A deal "
        "costs the sum less c"
        + (f", divided by {step.unit} and rounded down." if step.unit > 1 else ".")
    )
    header = ["term of player", "where, of those who do not see that hat, just these are right"]
    rows = (
        [game.players[own.player], _names(game, own.right)]
        + [_names(game, own.passing)] * game.passing
        + [str(-own.amount if own.negative else own.amount)]
        for own in step.multipliers
    )
    yield Table([*header, *["these pass"] * game.passing, "multiplier"], 1, rows)


def _line_costs(grid: Grid, step: Window) -> Iterator[Block]:
    yield Prose(
        "**Costs of lines.** A *line* is the deals of a window that differ only in one hat, its "
        "*axis*. Its *count* is the number of those with a right guess among the counted players. "
        "We give it a cost, by its count:"
    )
    game, header = grid.game, ["counted players", "axis", "costs for the counts 0, 1, ..."]
    header += ["pattern of the other hats"] if game.proper else ["lines", "worst case", "mean cost"]
    rows = (
        [_names(game, own.players), game.players[own.axis], _numbers(own.costs)]
        + ([_numbers(own.pattern)] if game.proper else _worst_case(grid, own))
        for own in step.lines
    )
    yield Table(header, 2, rows)
    if not game.proper:
        yield (
            "The counted players do not see each other. So once all hats are fixed but theirs and "
            "the axis, each one's guess depends on the axis alone. A computer has tried all such "
            "guesses, up to the names of the colors. For the costliest, the table says on how many "
            "ways to deal their own hats the count is 0, 1, and so on. No strategy gives such a "
            "line a higher mean cost than that worst case."
        )


def _worst_case(grid: Grid, cost: LineCost) -> list[str]:
    histograms = count_histograms(grid.game, cost.players, cost.axis)
    worst = histograms[(histograms @ cost.costs).argmax()]
    lines = len(grid.lines(cost.axis)[()])
    return [str(lines), _numbers(worst), f"{worst @ cost.costs}/{worst.sum()}"]


def _budget(grid: Grid, step: Window) -> Iterator[Block]:
    """With proper deals, the lines of one player and axis are bounded together."""
    game, groups = grid.game, dict[object, list[LineCost]]()
    for number, cost in enumerate(step.lines):
        groups.setdefault((cost.players, cost.axis) if game.proper else number, []).append(cost)
    parts = [(len(grid.right), step.deal_costs(game)[1] / step.unit)]
    for costs in groups.values():
        lines = 1 if game.proper else len(grid.lines(costs[0].axis)[()])
        parts.append((lines, highest_mean(grid, costs) / lines))
    mean = sum(count * each for count, each in parts)
    terms = " + ".join(f"{count}·{each}".removeprefix("1·") for count, each in parts if each)
    text = "**Averaging.** A window costs the sum of all these costs. On average that is at most "
    text += f"{terms} = {mean}" if terms else "0"
    text += ", with one term for each player and axis." if game.proper else "."
    if not step.tallied:
        text += " Costs are whole numbers, so some window costs at most"
        yield Prose(f"{text} {step.costs(game).budget}, the *budget*.")
        return
    windows = prod(game.colors[v] for v in step.tallied)
    views = (grid.numbering.game.view_count(v) * game.share(v) for v in step.tallied)
    tallies = int(windows * sum(views))
    total = -highest_total([[-cost for cost in step.least]] * windows, tallies)
    text += (
        " A window's tally is the number of its views on which {} are right. The tallies of the "
        f"{windows} windows of a family add up to {tallies}. For any such tallies, "
        f"the costs in the table add up to at least {total}, which is above {windows}·{mean}. So "
        "some window costs less than the table says for its tally."
    )
    yield Prose(text, players_named(game, step.tallied))
    yield Table(["tally", *map(str, range(len(step.least)))], 1, [["cost", *map(str, step.least)]])


def _rows_and_columns(game: Game, step: Window) -> list[Block]:
    """A count in place of the SAT proof, where each fixed player wins whole rows or whole columns.

    That takes two free hats, of which each fixed player sees one, and a cost for each side.
    """
    grid, by_axis = step.grid(game), {cost.axis: cost for cost in step.lines}
    sides = {u: {v for v in step.fixed if u in game.sees[v]} for u in grid.free}
    is_plain = game in CLASSIC and not step.tallied
    counted = sorted(v for cost in step.lines for v in cost.players)
    if not is_plain or len(sides) != 2 or len(step.lines) != 2 or counted != sorted(step.fixed):
        return []
    if {axis: set(cost.players) for axis, cost in by_axis.items()} != sides:
        return []
    u, v = grid.free
    height, width, budget = game.colors[u], game.colors[v], step.costs(game).budget
    costs = {
        (a, b): width * by_axis[u].costs[a] + height * by_axis[v].costs[b]
        for a, b in product(range(height + 1), range(width + 1))
        if (height - a) * (width - b)
        <= game.guesses[u] * (width - b) + game.guesses[v] * (height - a)
    }
    if (least := min(costs.values())) <= budget:
        return []
    a, b = max((pair for pair in costs if costs[pair] == least), key=min)
    ours, theirs = game.players[u], game.players[v]
    marks = ([_WON if row < a or col < b else "" for col in range(width)] for row in range(height))
    picture = ([f"player {ours} wears {row}", *own] for row, own in enumerate(marks))
    rest = [f"({height} \N{MINUS SIGN} $a$)", f"({width} \N{MINUS SIGN} b)"]
    won = [f"{game.guesses[own]}·".removeprefix("1·") for own in (u, v)]
    table: Iterator[list[Text]] = (
        [Prose(f"$a = {a}$"), *(str(costs.get((a, b), "lost")) for b in range(width + 1))]
        for a in range(height + 1)
    )
    return [
        Prose(
            "**A window that is won is over the budget.** Draw the window with a row for each hat "
            "of player {}, and a column for each hat of player {}. Of these two hats, {} can see "
            "only the first, and so win whole rows, say $a$ of them. Likewise {} win b whole "
            f"columns. The picture marks their deals with {{}}, if $a$ = {a} and b = {b}:",
            *(ours, theirs, *(players_named(game, by_axis[w].players) for w in (u, v)), _WON),
        ),
        Table([f"player {theirs} wears", *map(str, range(width))], 1, picture),
        Prose(
            f"Of the other {''.join(rest)} deals, player {{}} wins at most {game.guesses[u]} in "
            f"each column, and player {{}} at most {game.guesses[v]} in each row. So a deal is "
            f"lost unless {''.join(rest)} ≤ {won[0]}{rest[1]} + {won[1]}{rest[0]}. Each of the "
            f"{width} columns is a line with the count $a$, and each of the {height} rows a line "
            "with the count b. Where the inequality holds, the window therefore costs:",
            *(ours, theirs),
        ),
        Table(["", *(Prose(f"$b = {b}$") for b in range(width + 1))], 1, table),
        f"Each of these is above the budget of {budget}, which is a contradiction.",
    ]

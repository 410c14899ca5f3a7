"""For a score: anneal a small clique's strategy, and carry it over."""

from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatsolver.check.strategies.outcomes import SCOPE
from hatsolver.methods.local import landscape
from hatsolver.methods.local.landscape import State
from hatsolver.methods.symmetry import annealing
from hatsolver.methods.symmetry.leads import effort_of
from hatsolver.methods.wins.cliques import largest_clique
from hatsolver.methods.wins.recipes import carried, part_of
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Search

_MOST_DEALS_OF_A_PART = 5000
_MOST_EFFORT = 10.0


def search(game: Game, context: Context) -> Search:
    """With passing, little beats the largest clique. And a game may be too large for the others."""
    if not game.passing and landscape.memory(game) <= context.memory:
        return None
    players = largest_clique(game, range(game.size))
    while players and deal_bound(game, players) > _MOST_DEALS_OF_A_PART:
        players = players[:-1]
    if len(players) < max(game.needed, 2) or game not in SCOPE or game.goal_condition:
        return None
    part, best, spent = part_of(game, players), -1, 0.0
    method = "annealing" if part == game else "union+annealing"
    for step in annealing.cool(part, context.seed + 1):
        if isinstance(step, State) and step.score[0] > best:
            best = step.score[0]
            context.incumbent(game).offer(method, carried(game, players, step.tables().tabulate()))
        yield Progress("annealing a clique", effort_of(step))
        if (spent := spent + effort_of(step)) > _MOST_EFFORT:
            break
    return None

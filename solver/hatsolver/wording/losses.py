"""Why a game loses: a sentence for each step of its checked refutation."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import assert_never

from hatmodels.answers.objective import Objective
from hatmodels.answers.refutation import Step
from hatmodels.games.game import Game
from hatmodels.words import big, counted, first_few, one_line
from hatsolver.check.bounds.balance import Balance
from hatsolver.check.bounds.counting import Counting
from hatsolver.check.bounds.shearer import Shearer
from hatsolver.check.bounds.theorem import THEOREMS, Theorem
from hatsolver.check.clauses.boxes import Boxes
from hatsolver.check.clauses.cases import Cases
from hatsolver.check.clauses.clausal import Clausal
from hatsolver.check.reductions.bipartite import Bipartite
from hatsolver.check.reductions.classes import Classes
from hatsolver.check.reductions.components import Components
from hatsolver.check.reductions.gluing import Gluing
from hatsolver.check.reductions.leaves import Leaves
from hatsolver.check.reductions.merging import Block, Merging
from hatsolver.check.reductions.supergame import Supergame
from hatsolver.check.reductions.trading import Trading
from hatsolver.check.registry import Refutation, ScoreBound
from hatsolver.check.windows.old_steps import UnaryWindow
from hatsolver.check.windows.window import Window
from hatsolver.wording.bounds import bound_sentence
from hatsolver.wording.games import part_lines, players_named, shortened

_TIGHT = " Shearer's bound is tight here, so no two neighbors can be right together."


def explain_loss(game: Game, refutation: Step) -> list[str]:
    return shortened(_loss(game, refutation))


def explain_bound(game: Game, objective: Objective, step: Step) -> str:
    if isinstance(step, Classes):
        below = explain_bound(step.merged(game), objective, step.parts[0])
        return f"{bound_sentence(game, objective, step)}\n{below}"
    if isinstance(step, ScoreBound):
        return bound_sentence(game, objective, step)
    lines = explain_loss(game, step)
    if objective.weighs(game):
        lines.append("At best, the deals that are lost are the least likely ones.")
    return "\n".join(map(one_line, lines))


def _loss(game: Game, step: Step) -> Iterator[str]:
    assert isinstance(step, Refutation)
    yield sentence(game, step)
    for other, part in zip(step.games_left(game), step.refutations_below, strict=True):
        yield from part_lines(other, _loss(other, part))


def sentence(game: Game, step: Refutation) -> str:
    if isinstance(step, ScoreBound):
        why = explain_bound(game.replace(chances=None), Objective(), step).replace("\n", " ")
        return f"{why} So every strategy loses at least {counted(step.fewest_lost(game), 'deal')}."
    match step:
        case Counting():
            return _counting(game, step)
        case Shearer():
            share = _fraction(step.lost_share(game))
            return (
                "Shearer's bound: the independence polynomial Z, at minus each player's share of "
                "right guesses, is positive on every set of players. So the share of the deals "
                f"on which all are wrong is at least Z = {share}."
            )
        case Bipartite():
            return (
                f"Bipartite bound: the dealer will give {players_named(game, step.side)} one and "
                f"the same of the first {step.colors_tried(game)} colors. Each of the "
                "others sees only those, and gets a hat that is wrong for all these deals. That "
                "fixes the first side's guesses, which miss one of the colors."
            )
        case Clausal() | Cases() | Boxes():
            return _clausal(game, step)
        case Window():
            return _window(game, step)
        case UnaryWindow():
            return _window(game, step.translated(game))
        case Balance():
            first, middle, last = (game.players[v] for v in step.path)
            return (
                "Balance: Shearer's bound is exactly 0, so a winning strategy never has two "
                f"neighbors right together. Whatever {first}, {middle} and {last} wear, how often "
                f"{first} and {last} are right then fixes how often {middle} must be. No way for "
                f"{first} and {last} to share out their guesses always makes that a possible count."
            )
        case Theorem():
            theorem = THEOREMS[step.theorem]
            return f"Cited theorem: {theorem.statement} ({theorem.citation})."
        case Components():
            return (
                f"Components: the players form {len(step.parts)} groups, none of which sees into a "
                "later one, so the groups can be beaten one after another. Each loses alone:"
            )
        case Leaves():
            return (
                "Leaves: the dealer gives a leaf the color that it names least often, and its "
                "neighbor keeps the colors on which it is not named. A leaf with 3 or more colors "
                "takes none along if both have one guess. That removes "
                f"{players_named(game, step.leaves)}:"
            )
        case Gluing():
            joint, guesses = game.players[step.joint], step.guesses
            return (
                f"Gluing: player {joint} cuts the graph in two. One side loses even if {joint} may "
                f"name {counted(guesses, 'color')}, and the other if {joint} has {guesses + 1}:"
            )
        case Trading():
            gone = step.player
            fewer = f", and the neighbors keep to {step.lowest_color(game)} colors"
            return (
                f"Trading: player {game.players[gone]} can go, if those who see that hat get "
                f"{game.guesses[gone] + 1} times their guesses{fewer if game.proper else ''}. "
                "The rest still lose:"
            )
        case Merging():
            block = Block(game, step.block)
            return (
                f"Merging: only {players_named(game, block.players)} see the hats of "
                f"{players_named(block.alone, block.hidden)}. By {step.by}, they win whatever "
                f"those hats are on at most {step.guesses} of the {block.ways} ways to deal "
                "their other hats. So they are no better than one player with those counts:"
            )
        case Supergame():
            return "A win here would also win this game, which is no harder and still loses:"
        case _:
            assert_never(step)


def _counting(game: Game, step: Counting) -> str:
    count = step.count(game)
    deals = "all deals"
    if step.classes is not None and not game.distinct:
        classes = len(set(step.classes))
        deals = f"the deals that give each class of a {classes}-coloring of the graph its own color"
    if step.twins:
        together = _fraction(count.rights[step.twins[0]] * len(step.twins))
        return (
            f"Counting: take {deals}, with the hats of {players_named(game, step.twins)} shuffled "
            f"among them. These see the same hats, and whatever they guess, one of them is right "
            f"on a share of at most {together}. With the others' shares, at most "
            f"{_fraction(count.share)} of these deals can be won."
        )
    if step.acyclic:
        together = _fraction(sum((count.rights[v] for v in step.acyclic), Fraction(0)))
        return (
            f"Counting: sight has no cycle among {players_named(game, step.acyclic)}. So whatever "
            f"they guess, one of them is right on a share of at most {together} of the deals. "
            f"With the others' shares, at most {_fraction(count.share)} can be won."
        )
    shares = [_fraction(share) for share in count.rights]
    own = f"each player is right on at most {shares[0]} of them"
    if len(set(shares)) > 1:
        own = f"the players are right on shares of at most {first_few(shares)}"
    if game.passing and count.share < sum(count.rights):
        own += " if they always speak, and wrong guesses fall only on lost deals"
    elif game.needed > 1:
        own += f", and a win takes {game.needed} right guesses"
    won = f"{big(count.deals - count.lost)} of the {big(count.deals)}"
    if count.deals >= 10**12:
        won = f"a share of {_fraction(count.share)} of them"
    return f"Counting: take {deals}. Whatever the strategy, {own}. So at most {won} can be won."


def _clausal(game: Game, step: Clausal | Cases | Boxes) -> str:
    choices, claim = step.choices, "every deal is won"
    if game.score:
        top = game.score_span[1]
        claim = f"the scores of all deals fall short of {top} by at most {choices.spare:,} in all"
    elif choices.spare:
        lost = counted(choices.spare, "such way" if choices.hidden else "deal")
        claim = f"a strategy loses at most {lost}"
    text = f"Clausal proof: a replayed proof refutes the clauses that say that {claim}."
    if isinstance(step, Cases):
        text = (
            f"Cases: replayed proofs refute the clauses that say that {claim} in each of "
            f"{counted(len(step.cases), 'case')}, and show that there is no other."
        )
    if isinstance(step, Boxes):
        claim = f"{cut.players} in a row cannot be cut out" if (cut := step.cut) else claim
        text = (
            "Boxes: the dealer may fix the hats of a few players, and keep those whom they see to "
            f"some colors. For {counted(len(step.boxes), 'shape')} of such a box the other players "
            "lose, as below, so one of the few must be right somewhere in it. A replayed proof "
            f"refutes the clauses that say this, and that {claim}."
        )
        if cut:
            text += f" So a win would carry over to a cycle of {cut.length}, which loses as below."
    if choices.tight:
        text += _TIGHT
    if choices.rare:
        names, verb = players_named(game, choices.rare), "guess" if choices.rare[1:] else "guesses"
        text += f" Colors are named so that {names} {verb} the first least."
    if groups := choices.averaged:
        others = players_named(game, [group[-1] for group in groups])
        text += f" The guesses of the first color by {others} add no more than average to those."
    if symmetries := len(choices.symmetries):
        text += f" Of strategies that {symmetries} checked symmetries make alike, one is kept."
    return text


def _window(game: Game, step: Window) -> str:
    lost = f"So every strategy loses at least {counted(step.spare + 1, 'deal')}."
    by_deal = "each deal has a cost, by who is right on it, whose mean no strategy can change"
    if step.penalty is not None:
        by_deal += ", and a lost deal costs more"
    if not step.needs_window(game):
        return f"Window: {by_deal}. But each deal that is won costs more than the mean. {lost}"
    costs = [by_deal] if step.multipliers or step.penalty or not step.lines else []
    if step.lines:
        patterns = ", and by which other hats are equal" if game.proper else ""
        costs.append(
            "deals that differ in one hat form a line, which has a cost by how many of its deals "
            f"some players win{patterns}"
        )
    where = f"for some hats of {players_named(game, step.fixed)}, the" if step.fixed else "all"
    limit = f"at most {step.costs(game).budget} in all"
    if step.tallied:
        limit = f"less than a limit set by the right guesses of {players_named(game, step.tallied)}"
    end = "one of them is then lost."
    premise = "Whatever the strategy"
    if step.penalty is not None:
        end = f"they always cost more. {lost}"
        premise = f"If at most {step.spare} are lost" if step.spare else "If none is lost"
    return (
        f"Window: {'. Also, '.join(costs)}. {premise}, {where} deals cost {limit}. "
        f"A replayed proof shows that {end}{_TIGHT if step.tight else ''}"
    )


def _fraction(value: Fraction) -> str:
    if value.denominator < 10**12:
        return str(value)
    return f"{Decimal(value.numerator) / value.denominator:.6g}"

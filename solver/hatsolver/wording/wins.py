"""Why a construction wins, in a few sentences."""

from collections.abc import Iterator
from typing import assert_never

from hatmodels.constructions import (
    Arcs,
    Clique,
    Construction,
    Hamming,
    Join,
    LastChance,
    Pages,
    Pairs,
    Parity,
    Product,
    ProperClique,
    Relay,
    Substitution,
    Sums,
    Switch,
    Symmetric,
    Tables,
    Union,
    Vacuous,
)
from hatmodels.words import big, counted
from hatsolver.answers.strategy import parts_of
from hatsolver.wording.games import part_lines, players_named, shortened


def explain_win(strategy: Construction) -> list[str]:
    return shortened(_win(strategy))


def _win(strategy: Construction) -> Iterator[str]:
    yield sentence(strategy)
    for part in parts_of(strategy):
        yield from part_lines(part.strategy.game, _win(part.strategy))


def sentence(strategy: Construction) -> str:
    """What the recipe does. If it has parts, it ends with a colon."""
    game = strategy.game
    match strategy:
        case Clique():
            return (
                f"Clique: all see all. Each bets on an arc of the residues modulo "
                f"{big(strategy.modulus)} for a weighted sum of the hats, and the arcs cover them"
                + ("." if game.needed == 1 else f" {game.needed} times.")
            )
        case Arcs():
            return (
                f"Arcs: along the path of {players_named(game, strategy.players)}, each hat picks "
                f"a block of the next player's {strategy.modulus} colors. A player who is left an "
                "arc of colors names those whose block holds the next hat, and so leaves that "
                "player the arc outside the block. In the end a whole arc can be named."
            )
        case Relay():
            return (
                "Relay: the first says the sum of the other hats, and each of the rest solves it."
            )
        case Vacuous():
            return f"Vacuous: no proper deal gives hats to {players_named(game, strategy.players)}."
        case Product(player=int(shared)):
            return (
                f"Product with maps: each of these games reads the hat of player "
                f"{game.players[shared]} through its own map. That player names the colors that "
                f"fit the guesses of all, which are at most {game.guesses[shared]}:"
            )
        case Product(parts=(part,)) if any(
            game.colors[v] > own
            for v, own in zip(part.players, part.strategy.game.colors, strict=True)
        ):
            return (
                "Scaling: these players read each hat modulo its colors in this game, and name "
                "every color that fits one of its guesses:"
            )
        case Product():
            return (
                "Product: these games are played side by side, and a player who is in several "
                "wears one digit for each:"
                if len(strategy.parts) > 1
                else "Subgame: these players win by themselves, and ignore all else:"
            )
        case Substitution():
            replaced = game.players[strategy.inner.players[0]]
            return f"Substitution: the second game stands in for player {replaced} of the first:"
        case Join():
            return (
                f"Clique join: {players_named(game, strategy.players)} of the second game stand in "
                "for one player of the first, whose hat is the sum of their upper digits:"
            )
        case Switch():
            return (
                f"Switch: the hat of player {game.players[strategy.player]} selects a block of "
                f"guesses for {players_named(game, list(strategy.switched))}. The blocks hold the "
                "guesses of the game below, and the colors that it lacks. The switch sees which "
                "block holds a right guess, and names every other color:"
            )
        case Union(parts=()):
            return "Constant: everybody names the first color, whatever they see."
        case Union():
            return (
                "Union: these games are played side by side, each on a digit of its players' hats, "
                "and their right guesses add up:"
            )
        case ProperClique():
            return (
                f"Proper clique: walk round {strategy.lap} colors, {strategy.rise} up at each hat "
                "in sight and 1 down elsewhere, and name those where the walk reaches a new low. "
                "By the cycle lemma, exactly one player is right."
            )
        case Parity():
            return (
                "Parity: with the spare color, a deal is a permutation. Every second player bets "
                "that it is even, and the rest that it is odd."
            )
        case Sums():
            return (
                f"Sums: all see all. Each bets on an arc of the residues modulo "
                f"{big(strategy.modulus)} for a weighted sum of the hats, and the arcs pile up."
            )
        case Hamming():
            return "Hamming code: each bets that the deal is no word of the code, or else passes."
        case LastChance():
            return (
                "Last chance: a player names the first color if all before have passed and no "
                "later hat has it. That fails only if nobody wears it."
            )
        case Pairs():
            return (
                "Pairs: both of a pair bet on the parity of their hats, or pass by betting both "
                "ways. The first of each stands for its pair in this game:"
            )
        case Pages():
            return (
                f"A core and {counted(len(strategy.pages), 'page')}: the pages have tables. The "
                f"core, {players_named(game, strategy.core)}, sees them all, and so knows on which "
                "of its own deals no page is right. It can always win those."
            )
        case Symmetric():
            rows = counted(sum(map(len, strategy.rows.values())), "row")
            return (
                f"Orbits: a group of order {big(strategy.group.order)} leaves the "
                f"strategy as it is, so all of it follows from {rows}."
            )
        case Tables():
            return "Tables, counted over every deal."
        case _:
            assert_never(strategy)

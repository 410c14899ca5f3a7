"""`play`: a puzzle with you as one of the players."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hatmodels.errors import InputError, faults_in
from hatsolver.deduction.arguing.arguments import outline, read_depth
from hatsolver.deduction.playing.page import web_page
from hatsolver.deduction.playing.prepared import Ending, PlayablePuzzle
from hatsolver.deduction.playing.terminal import Ask, Dialogue, Tell
from hatsolver.deduction.reading.names import Vocabulary
from hatsolver.deduction.reading.request import read_request
from hatsolver.files.text import StrPath
from hatsolver.files.writing import ensure_writable, write_text


@dataclass(frozen=True)
class Played:
    """How a game in the terminal went.

    `ending` is "deduction", "lucky guess", "second try", "missed" or "quit". `reasoning` is what
    the player could have worked out in this deal.
    """

    ending: Ending
    player: str
    deal: list[str]
    guesses: list[str]
    reasoning: str


def play(
    puzzle: StrPath | None = None,
    *,
    seed: int | None = None,
    player: str | None = None,
    deal: str | Sequence[str] | None = None,
    output: StrPath | None = None,
    ask: Ask | None = None,
    tell: Tell = print,
    depth: int | None = None,
) -> Played | None:
    """Play a small puzzle as one of its players, in a dialogue or on a web page.

    You see the hats in your sight, may wait to hear what the others say, and have two guesses.

    Args:
        puzzle: A TOML file or an example's name, with up to 512 deals, 10 players and 12 choices
            of what to wear. By default, three players draw from 3 black and 2 white hats.
        seed: Makes the random deal repeatable. Only deals in which you can come to know are
            dealt, if there are any.
        player: Whom you play. By default, the player who can know in the most deals.
        deal: The hats in the players' order, instead of a random deal.
        output: Write the game to this file as a web page, instead of playing it.
        ask: Takes a prompt and returns your move: a color, "wait" or "quit". By default `input`.
        tell: Takes each line that the game prints.
        depth: How many levels of reasons the dialogue gives, as in `deduce`. The page has them all.

    Returns:
        How the game went, or None with `output`.

    Raises:
        InputError: The puzzle is malformed, too large or played in turn, `player` or `deal` does
            not fit it, or `output` cannot be written.

    >>> said = []
    >>> game = play(player="A", deal="black,white,white", ask=lambda _: "black", tell=said.append)
    >>> game.ending.value
    'deduction'
    """
    depth = read_depth(depth)
    if output is not None and puzzle is not None:
        ensure_writable(output, [puzzle])
    posed = read_request(puzzle, {"deal": deal, "all_deals": False})
    if posed.in_turn:
        raise InputError(f"{puzzle}: in_turn cannot be played; in the game all answer at once")
    with faults_in("the player to play as"):
        you = None if player is None else Vocabulary(posed).players.find(player)
    playable = PlayablePuzzle(replace(posed, rounds=None), you)
    order = playable.shuffled(seed, posed.deal)
    if output is not None:
        # Without a seed the page deals by itself, so that each visit brings another deal.
        if seed is None:
            order = [] if posed.deal is None else [posed.deal]
        write_text(output, web_page(playable, order))
        return None
    prepared = playable.prepare(order[0])
    reasoning = outline(prepared.reasoning, depth)
    dialogue = Dialogue(playable, prepared, reasoning, ask or input, tell)
    return Played(
        ending=dialogue.run(),
        player=playable.puzzle.players[playable.you],
        deal=playable.puzzle.named(prepared.deal),
        guesses=[playable.puzzle.head_names[guess] for guess in dialogue.guesses],
        reasoning=reasoning,
    )

"""The words that all writers use for names, views and guesses."""

from hatmodels.games.game import Game
from hatsolver.answers.strategy import Guess


def guess_label(game: Game, guess: Guess) -> str:
    """Several colors are joined by a slash. No guess is a pass, or else empty."""
    if guess is None:
        return _pass_label(game) if game.passing else ""
    colors = guess if isinstance(guess, list) else [guess]
    if len(colors) > 1 and any("/" in name for name in game.color_names or ()):
        return "/".join(f"#{color}" for color in colors)
    return "/".join(map(game.guess_name, colors))


def _pass_label(game: Game) -> str:
    """In brackets, if a color has that name."""
    names = {name.strip().casefold() for name in game.answers or game.color_names or ()}
    label = "pass"
    while label in names:
        label = f"({label})"
    return label


def word_labels(game: Game, v: int) -> list[str]:
    """All that player v can be heard to say."""
    return [*map(game.guess_name, range(game.choices(v))), _pass_label(game)][: game.utterances(v)]


def digit_labels(game: Game, v: int) -> list[list[str]]:
    """For each digit of player v's view, what each of its values stands for."""
    hats = [list(map(game.color_name, range(game.colors[u]))) for u in game.sees[v]]
    return hats + [word_labels(game, u) for u in game.heard(v)]


def digit_titles(game: Game, v: int) -> list[str]:
    """For each digit of player v's view, whose hat or word it is."""
    hats = [f"hat of {game.players[u]}" for u in game.sees[v]]
    return hats + [f"said by {game.players[u]}" for u in game.heard(v)]

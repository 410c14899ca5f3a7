"""The results of a batch or a store, checked, with a graph's wins and losses put together."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hatmodels.errors import InputError, faults_in
from hatmodels.games.game import Game
from hatsolver.answers.ranges import check_has_number
from hatsolver.exports.saved import Claim, Saved
from hatsolver.files.syntax import parse_json
from hatsolver.store.index import Store
from hatsolver.verifying.objects import is_error


@dataclass(frozen=True)
class Family:
    """Hat numbers or verdicts. `left_out` counts the rows that prove neither."""

    members: list[Claim]
    left_out: int
    name: str
    file: Path | None


def is_family(text: str) -> bool:
    """Whether it has several objects, one a line."""
    return bool(re.match(r"\s*\{.*\}\s*\n\s*\{", text))


def read_family(name: str, text: str | None) -> Family:
    """Of JSON Lines, or with no `text` a store.

    Raises:
        InputError: A row fails its check, or no row has a certificate.
    """
    by_game: dict[tuple[Game, bool], list[Claim]] = {}
    left_out = 0
    for place, row in _rows(name, text):
        with faults_in(f"{name}, {place}"):
            claim = None if is_error(row.data) else row.checked()
        if claim and (claim.win or claim.loss) and not claim.score:
            by_game.setdefault(_subject(claim.game), []).append(claim)
        else:
            left_out += 1
    members = [_number(claims) if key[1] else claims[0] for key, claims in by_game.items()]
    if not members:
        raise InputError(f"{name} has no win or loss with a certificate")
    return Family(members, left_out, name, row.file)


def _rows(name: str, text: str | None) -> Iterator[tuple[str, Saved]]:
    if text is None:
        with closing(Store(name, create=False)) as store:
            for entry in store.entries():
                yield f"result {entry.number}", Saved(entry.data(), store.proofs, name, Path(name))
        return
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            yield f"line {number}", Saved.of_file(parse_json(line, name, number), name)


def _subject(game: Game) -> tuple[Game, bool]:
    """The game, with any colors if its verdict bounds a hat number, and whether it does."""
    if len(set(game.colors)) == 1:
        with suppress(InputError):
            check_has_number(game)
            return game.replace(colors=game.size), True
    return game, False


def _number(claims: list[Claim]) -> Claim:
    """The win with the most colors and the loss with the fewest."""
    losses = (claim.loss for claim in claims if claim.loss)
    loss = min(losses, key=lambda loss: loss[0].colors[0], default=None)
    best = max(claims, key=lambda claim: claim.low)
    return replace(best, loss=loss, any_colors=True, on_trust=False)

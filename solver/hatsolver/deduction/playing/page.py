"""The game as one web page, which holds its styles, its script and every deal's reasoning."""

import html
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template

from hatsolver.deduction import narration
from hatsolver.deduction.arguing.arguments import ArgumentStep
from hatsolver.deduction.playing.prepared import GUESSES, PlayablePuzzle, PreparedDeal
from hatsolver.deduction.puzzle import Deal, Puzzle, Statement
from hatsolver.deduction.wording import called, setting_in_words

_SCRIPTS = ("drawing.js", "figures.js", "common.js", "stage.js", "reasoning.js", "game.js")


def web_page(playable: PlayablePuzzle, order: Sequence[Deal]) -> str:
    """A page that deals as in `order`, and after that at random."""
    puzzle = playable.puzzle
    deals = dict.fromkeys([*playable.deals_to_play, *order])
    places = {deal: place for place, deal in enumerate(deals)}
    heads = range(len(puzzle.heads))
    steps: dict[str, int] = {}
    prepared = [_as_json(playable.story, playable.prepare(deal), steps) for deal in places]
    game = {
        "players": list(map(called, puzzle.players)),
        "colors": puzzle.colors,
        "paints": puzzle.paints,
        "supply": puzzle.supply,
        "heads": puzzle.heads,
        "headNames": puzzle.head_names,
        "you": playable.you,
        "seen": puzzle.seen_by(playable.you),
        "introduction": setting_in_words(puzzle),
        "story": [narration.announced(puzzle, statement) for statement in playable.story],
        "wears": puzzle.wears,
        "places": _places(puzzle),
        "question": narration.question(puzzle),
        "verdicts": [narration.verdict(puzzle, head) for head in heads],
        "answers": [narration.answer(puzzle, head) for head in heads],
        "doNotKnow": narration.DO_NOT_KNOW,
        "guesses": GUESSES,
        "noMoreRounds": narration.NO_MORE_ROUNDS,
        "deals": playable.deals,
        "preparedDeals": prepared,
        "steps": [json.loads(step) for step in steps],
        "order": [places[deal] for deal in order],
    }
    return Template(_resource("page.html")).substitute(
        title=html.escape(puzzle.title or narration.question(puzzle)),
        style=_resource("page.css"),
        script="".join(map(_resource, _SCRIPTS)),
        # With no "<" in it, no name can close the script element.
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _places(puzzle: Puzzle) -> list[list[tuple[int, str]]]:
    """The players and their poses, from left to right, on each side of the wall."""
    everyone = range(len(puzzle.players))
    before = [player for player in everyone if player not in puzzle.behind_wall]
    sides = filter(None, [before, sorted(puzzle.behind_wall)])
    return [_posed(puzzle, side, way) for side, way in zip(sides, ["right", "left"], strict=False)]


def _posed(puzzle: Puzzle, side: list[int], way: str) -> list[tuple[int, str]]:
    """Players who each see just those ahead stand in line, facing `way`."""
    line = sorted(side, key=lambda player: -len(puzzle.seen_by(player)))
    if all(puzzle.seen_by(player) == sorted(line[n + 1 :]) for n, player in enumerate(line)):
        return [(player, way) for player in (line if way == "right" else line[::-1])]
    return [(player, "front" if puzzle.seen_by(player) else "blindfold") for player in side]


def _numbered(
    told: Sequence[Statement], reasoning: Sequence[ArgumentStep], steps: dict[str, int]
) -> Iterator[int]:
    """Each step's place among the `steps` of all deals. Most are general, and are kept once."""
    for step in reasoning:
        answer = None
        if step.answer and step.moment is not None:
            asked = told[step.moment] if step.moment < len(told) else None
            answer = *step.answer, narration.imagined_answer(asked, step.answer[1])
        shown = {"text": step.text, "hats": step.hats, "moment": step.moment, "answer": answer}
        reasons = list(_numbered(told, step.reasons, steps))
        effect = {"crosses": list(map(int, step.crosses)), "reasons": reasons}
        yield steps.setdefault(json.dumps(shown | effect), len(steps))


def _as_json(told: Sequence[Statement], prepared: PreparedDeal, steps: dict[str, int]) -> object:
    return {
        "deal": prepared.deal,
        "view": prepared.view,
        "rounds": prepared.rounds,
        "roundsUsed": prepared.rounds_used,
        "steps": list(_numbered(told, prepared.reasoning, steps)),
        "endings": prepared.endings,
        "endingIfRight": [
            [prepared.ending(heard, wrong) for wrong in range(GUESSES)]
            for heard in range(len(prepared.rounds) + 1)
        ],
    }


def _resource(name: str) -> str:
    return (files("hatsolver.deduction.web") / name).read_text(encoding="utf-8")

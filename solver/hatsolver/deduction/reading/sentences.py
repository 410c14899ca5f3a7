"""Reading statements and claims."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from hatmodels.errors import InputError, did_you_mean, faults_in, misspelt, quoted
from hatmodels.expressions.parsing import parse as parse_expression
from hatmodels.games.goals import is_expression
from hatsolver.deduction.puzzle import AtOnce, Holds, Knows, KnowsAbout, PlayerClaim, Statement
from hatsolver.deduction.reading.english import ENGLISH
from hatsolver.deduction.reading.grammar import Parse, words_of
from hatsolver.deduction.reading.meanings import Story, ensure_clear, meaning, players_listed
from hatsolver.deduction.reading.names import NUMBER, Vocabulary, folded, number, tidy
from hatsolver.deduction.wording import statement_in_words

_MAX_LENGTH = 100_000
_DEEPEST_KNOWLEDGE = 20
_MOST_WORDS_TO_RESPELL = 30
_FORMS = (
    "'PLAYER knows [COLOR]', 'PLAYER does not know', 'PLAYER sees COLOR', 'at least N COLOR', "
    "'nobody knows' and 'PLAYER knows that ...'; docs/puzzles.md#statements has more"
)
# An unknown speaker could be a misspelt player, whose words would mean something else.
_ANNOUNCERS = (
    "father|mother|parent|king|queen|sultan|emperor|teacher|professor|warden|guard|jailer"
    "|executioner|host|judge|moderator|referee|announcer|narrator|visitor|stranger|guru"
)
_COUNT = f"(?!an?$|no$){NUMBER}"
_PATTERNS = {
    "NUMBER": NUMBER,
    "COUNT": _COUNT,
    "SIZE": _COUNT,
    "LINE": "[0-9]+",
    "ANNOUNCER": f"(?:the |their )?(?:{_ANNOUNCERS})",
}
_PREMISE = re.compile(
    rf"(?i)(?:after (?P<rounds>{NUMBER}) silent rounds?[,:]? ?)?"
    r"(?:(?P<player>.+) )?sees? (?P<view>.+)"
)


def read_statement(words: Vocabulary, text: str, story: Story = (), depth: int = 0) -> Statement:
    said = _sentence(text)
    if statement := _read(words, said, story) or _about_a_fact(words, said, story, depth):
        return replace(statement, text=said)
    if is_expression(said):
        return Holds(parse_expression(said, words.puzzle.names), text=said)
    if meant := _respelt(words, said):
        raise InputError(f"not a statement; did you mean {meant!r}?")
    _read(words, said, story, strangers=True)  # which reports a name that the puzzle lacks
    raise InputError(f"not a statement; the forms are {_FORMS}")


def _about_a_fact(words: Vocabulary, said: str, story: Story, depth: int) -> Statement | None:
    """Such as "A knows that B does not know". Without "that", the fact must be an expression."""
    for parse in _parses(words, said, "about"):
        fact = parse["FACT"]
        before = words_of(said.removesuffix(fact))[-1]
        if said.endswith(fact) and (is_expression(fact) or before in ("that", "whether", "if")):
            if depth == _DEEPEST_KNOWLEDGE:
                raise InputError(f"knowledge is nested over {_DEEPEST_KNOWLEDGE} deep")
            if words_of(fact)[0] in ("that", "whether", "if"):
                continue
            answer = _read(words, first, story) if (first := parse.get("ANSWER", "")) else None
            if isinstance(answer, Knows) and answer.other is None and not depth:
                voice = "i" if re.search(r":|\bI\b", first) else "narrated"
                parse = {**parse, "PLAYER": words.puzzle.players[answer.player], voice: ""}
            elif first:
                continue
            ensure_clear(words, parse)
            player = words.players.find(parse["PLAYER"])
            # "Bob doesn't" and "nobody else" may refer only to the answer in this sentence.
            with faults_in(quoted(fact) if not depth else ""):
                inner = read_statement(words, fact, [answer or Statement()], depth + 1)
            about = KnowsAbout(player, inner, "whether" in parse, "no" not in parse)
            return AtOnce((answer, about)) if answer else about
    return None


def _read(
    words: Vocabulary, said: str, story: Story = (), *, strangers: bool = False
) -> Statement | None:
    """A short form always has its meaning. Anything else must have just one."""
    for parse in _parses(words, said, "short", strangers):
        return meaning(words, parse, story)
    parses = _parses(words, said, "printed", strangers)
    meanings = list(dict.fromkeys(meaning(words, parse, story) for parse in parses))
    if len(meanings) > 1:
        one, other = (statement_in_words(words.puzzle, each) for each in meanings[:2])
        raise InputError(f"it could mean {quoted(one)} or {quoted(other)}")
    return meanings[0] if meanings else None


def _parses(words: Vocabulary, said: str, rule: str, strangers: bool = False) -> Iterator[Parse]:
    """With `strangers`, words that the grammar lacks may stand for names, to be reported."""

    def accepts(slot: str, text: str) -> bool:
        # A list can be very long, so it is looked up only once the rest has been matched.
        return slot in ("PLAYERS", "FACT", "ANSWER") or fills(slot, text)

    @cache
    def fills(slot: str, text: str) -> bool:
        if slot == "ANNOUNCER" and folded(text) == folded(words.puzzle.announcer):
            return text not in words.players
        if slot == "OWNER":
            return text[-2:].lower() == "'s" and fills("PLAYER", text[:-2])
        if slot == "WEARER" and folded(text) == "i":
            return False
        slot = "COLOR" if slot == "RIVAL" else slot
        if slot in _PATTERNS:
            return bool(re.fullmatch(_PATTERNS[slot], text, re.IGNORECASE))
        is_name = words.is_color if slot == "COLOR" else words.players.__contains__
        parts = text.split("+") if slot == "COLOR" else [text]
        return all(is_name(part) or (strangers and _is_stranger(part)) for part in parts)

    for parse in ENGLISH.parses(rule, said, accepts):
        listed = players_listed(words, parse)
        if all(name in words.players or (strangers and _is_stranger(name)) for name in listed):
            yield parse


def _is_stranger(text: str) -> bool:
    pieces = words_of(text)
    return 0 < len(pieces) <= 2 and (len(text) == 1 or ENGLISH.words.isdisjoint(pieces))


def _respelt(words: Vocabulary, said: str) -> str | None:
    """The statement that this becomes once one misspelt word of the grammar is mended."""
    pieces = said.split()
    for at, piece in enumerate(pieces if len(pieces) <= _MOST_WORDS_TO_RESPELL else []):
        is_known = piece in words.players or piece in words.colors or not _is_stranger(piece)
        if not is_known and (keyword := misspelt(piece, sorted(ENGLISH.words))):
            mended = " ".join([*pieces[:at], keyword, *pieces[at + 1 :]])
            with suppress(InputError):
                if _read(words, mended):
                    return mended
    return None


def _sentence(text: str) -> str:
    if len(text) > _MAX_LENGTH:
        raise InputError(f"it is longer than the limit of {_MAX_LENGTH:,} characters")
    return tidy(text).rstrip(".! ")


def read_claim(words: Vocabulary, text: str) -> PlayerClaim:
    """`[after N silent rounds] [PLAYER] sees HATS => HAT or cannot tell`"""
    said = _sentence(text)
    sides = re.split("=>|->|\N{RIGHTWARDS DOUBLE ARROW}|\N{RIGHTWARDS ARROW}", said)
    match = _PREMISE.fullmatch(sides[0].strip())
    if len(sides) != 2 or not match:
        head = words.puzzle.head_names[0]
        raise InputError(
            f"write it as 'sees {head},{head} => {head}'; it may end in 'cannot tell', "
            "and begin with 'after 2 silent rounds'"
        )
    player = _claimant(words, match["player"])
    view = [] if match["view"].lower() == "nothing" else words.heads(match["view"])
    _ensure_seen(words, player, len(view))
    rounds = number(match["rounds"] or "0")
    return PlayerClaim(said, tuple(view), _conclusion(words, sides[1].strip()), rounds, player)


def _claimant(words: Vocabulary, name: str | None) -> int | None:
    if name is None or (name.lower() == "i" and name not in words.players):
        return None
    return words.players.find(name)


def _ensure_seen(words: Vocabulary, player: int | None, heads: int) -> None:
    puzzle = words.puzzle
    viewers = range(len(puzzle.players)) if player is None else [player]
    sizes = {len(puzzle.sees[v]) if puzzle.sees else len(puzzle.players) - 1 for v in viewers}
    if heads not in sizes:
        expected = " or ".join(map(str, sorted(sizes)[:8]))
        raise InputError(f"'sees' must list everything in sight: {expected} hats, not {heads}")


def _conclusion(words: Vocabulary, text: str) -> int | None:
    if re.fullmatch("(?i)(?:can(?: ?not|'?t) (?:tell|know)|does(?: not|n'?t) know)(?: yet)?", text):
        return None
    if text not in words.colors and (hint := did_you_mean(text, ["cannot tell"])):
        raise InputError(f"unknown ending {quoted(text)}{hint}")
    return words.head(text)

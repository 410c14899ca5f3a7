"""The statement that a parse stands for, or why it stands for none. The tags are english.py's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hatmodels.errors import InputError, quoted
from hatmodels.expressions.parsing import parse as parse_expression
from hatsolver.deduction.puzzle import (
    AtOnce,
    HatCount,
    Holds,
    HowManyKnow,
    Knows,
    KnowsAbout,
    OnlyTheseKnow,
    RulesOutNothing,
    Statement,
)
from hatsolver.deduction.reading.grammar import Parse
from hatsolver.deduction.reading.names import NUMBER, Vocabulary, number, split_list

Story = Sequence[Statement]  # what was said before

_REFUSALS = {
    "unspoken": "say who speaks, as in 'PLAYER: I do not know'",
    "hearsay": "a player can tell only what they know or see, as in 'PLAYER: I see COLOR'",
    "given": "if that is announced to all, write 'PLAYER == COLOR'; to set the hats, give a deal",
}
_NOT_ALL = "'all ... not' could mean 'none' or 'not all'"


def meaning(words: Vocabulary, parse: Parse, story: Story) -> Statement:
    """The statement, without its text."""
    player = words.players.find(parse["PLAYER"]) if "PLAYER" in parse else None
    ensure_clear(words, parse)
    if parse.keys() & {"echo", "elided"}:
        parse = _completed(parse, story)
    statement: Statement
    if "comparison" in parse:
        statement = Holds(parse_expression(_comparison(words, parse), words.puzzle.names))
    elif player is not None and "count" not in parse:
        statement = _answer(words, parse, player)
    elif "count" in parse and (player is not None or "who" not in parse):
        statement = _hat_count(words, parse, player)
    else:
        statement = _round(words, parse, story)
    return replace(statement, speaker=parse.get("ANNOUNCER"))


def players_listed(words: Vocabulary, parse: Parse) -> list[str]:
    if "PLAYERS" not in parse:
        return []
    names = split_list(parse["PLAYERS"], words.players) or [parse["PLAYERS"]]
    return [*names, parse["LAST"]] if "LAST" in parse else names


def ensure_clear(words: Vocabulary, parse: Parse) -> None:
    for tag, reason in _REFUSALS.items():
        if tag in parse:
            raise InputError(reason)
    persons = parse.keys() & {"i", "he", "she", "their"}
    mixed = len(persons) > 1 or {"i", "narrated"} <= parse.keys()
    if "who" in parse and (mixed or {"they", "PLAYER"} <= parse.keys()):
        raise InputError("it is not clear that this is about the speaker's own hat, and about now")
    if "yes" in parse and "no" in parse:
        raise InputError("it says both yes and no")
    players = len(words.puzzle.players)
    size = 2 if "two" in parse else number(parse.get("SIZE", str(players)))
    if size != players or number(parse.get("SIZE", str(size))) != size:
        raise InputError(f"it must be about all the players, and there are {players:,}")
    color = parse.get("COLOR", "")
    has_noun = "thing" in parse or color not in words.colors
    if "bare" in parse and has_noun and re.match(f"{NUMBER}( |$)", color, re.IGNORECASE):
        raise InputError(f"{quoted(color)} could be a color or a count")


def _completed(parse: Parse, story: Story) -> Parse:
    """The words that "I don't" and "me too" leave out are clear only after a plain answer."""
    if "still" in parse:  # hats never change, so it is about knowing, but perhaps something else
        story = [
            said
            for said in _flat(story)
            if isinstance(said, KnowsAbout | RulesOutNothing)
            or (isinstance(said, Knows) and said.other is not None)
        ]
    match _flat(story[-1:])[-1:]:
        case [] | [OnlyTheseKnow() | HowManyKnow()] if "elided" in parse:
            return parse
        case [Knows(head=None, other=None)] if "elided" in parse:
            return parse
        case [Knows(knows=knows, head=None, other=None)] if ("no" if knows else "yes") not in parse:
            return parse if knows else {**parse, "no": ""}
    raise InputError("what does it refer to? Say it in full, as in 'PLAYER: I know'")


def _flat(story: Story) -> Story:
    return [part for s in story for part in (s.parts if isinstance(s, AtOnce) else [s])]


def _comparison(words: Vocabulary, parse: Parse) -> str:
    """The expression that a sentence stands for."""
    puzzle = words.puzzle
    counts = [
        f"count({name!r})" if puzzle.names.named_colors else f"count({name})"
        for name in puzzle.colors
    ]
    if puzzle.endless_from is not None and "two-alike" not in parse:
        raise InputError("of numbers without an end, say it as an expression")
    if "more" in parse:
        return " > ".join(counts[words.color(parse[slot])] for slot in ("COLOR", "RIVAL"))
    if "two-alike" in parse:
        names = (puzzle.players[words.players.find(parse[slot])] for slot in ("PLAYER", "OTHER"))
        return (" != " if "differ" in parse else " == ").join(f"hat[{name!r}]" for name in names)
    if "each" in parse:
        return " and ".join(f"{count} > 0" for count in counts)
    hats = len(puzzle.players) * puzzle.hats_each
    return f"{hats} {'not in' if 'mixed' in parse else 'in'} [{', '.join(counts)}]"


def _answer(words: Vocabulary, parse: Parse, player: int) -> Statement:
    if "unheard" in parse:
        raise InputError("it does not tell what the answer is")
    if "open" in parse:
        if "yes" in parse or "no" in parse:
            raise InputError("it gives two answers")
        return RulesOutNothing(player)
    wearer = parse.get("WEARER") or parse.get("OWNER", "")[:-2]
    if wearer and (other := words.players.find(wearer)) != player:
        return Knows(player, "no" not in parse, other=other)
    head = _head_told(words, parse)
    return Knows(player, "no" not in parse, None if "no" in parse else head)


def _head_told(words: Vocabulary, parse: Parse) -> int | None:
    if "COLOR" not in parse:
        return None
    puzzle, head = words.puzzle, words.head(parse["COLOR"])
    if "whether" in parse or "other" in parse:
        if len(puzzle.heads) != 2 or puzzle.hats_each != 1:
            raise InputError("'whether' and 'not' settle a hat only if there are just two colors")
        return None if "whether" in parse else 1 - head
    return head


def _who_knew(story: Story) -> frozenset[int]:
    """The players that "nobody else" leaves out."""
    players: frozenset[int] | None = frozenset()
    for said in _flat(story):
        if isinstance(said, OnlyTheseKnow | HowManyKnow):
            players = said.players if isinstance(said, OnlyTheseKnow) else None
        elif isinstance(said, Knows) and said.knows and said.other is None and players is not None:
            players |= {said.player}
    if not players:
        raise InputError("besides whom? Name them, as in 'only PLAYER knows'")
    return players


def _round(words: Vocabulary, parse: Parse, story: Story) -> Statement:
    if parse.keys() & {"count", "open", "WEARER", "OWNER"} or _head_told(words, parse) is not None:
        raise InputError("of several players, a statement can tell only who knows")
    if "all" in parse and "not" in parse and not parse.keys() & {"spoken", "else"}:
        raise InputError(_NOT_ALL)
    if "LAST" in parse and not {"none", "no"} <= parse.keys():
        answer = {"no": ""} if "none" in parse else parse
        players = sorted(set(map(words.players.find, players_listed(words, parse))))
        return AtOnce(tuple(_answer(words, answer, player) for player in players))
    if ("all" if "no" in parse else "none") in parse:
        return OnlyTheseKnow(_who_knew(story) if "else" in parse else frozenset())
    if parse.keys() & {"no", "unheard", "else"}:
        raise InputError("it does not tell who knows")
    if "some" in parse:
        return HowManyKnow(1, len(words.puzzle.players))
    if "several" in parse:
        return HowManyKnow(*_bounds(words, parse, None, len(words.puzzle.players)))
    names = words.puzzle.players if "all" in parse else players_listed(words, parse)
    return OnlyTheseKnow(frozenset(map(words.players.find, names)))


def _hat_count(words: Vocabulary, parse: Parse, viewer: int | None) -> Statement:
    puzzle = words.puzzle
    if "yes" in parse or "no" in parse:
        raise InputError("it gives two answers")
    if "people" in parse and puzzle.hats_each > 1:
        raise InputError("each player wears several hats, so count hats and not players")
    all_hats = len(puzzle.players) * puzzle.hats_each
    low, high = _bounds(words, parse, viewer, all_hats)
    if "other" in parse:
        if parse.keys() & {"all", "not-all"}:
            raise InputError(_NOT_ALL)
        low, high = max(0, all_hats - high), all_hats - low
    if high < 0:
        raise InputError("no number of hats fits it")
    return HatCount(words.color(parse["COLOR"]), low, high, viewer)


def _bounds(words: Vocabulary, parse: Parse, viewer: int | None, all_hats: int) -> tuple[int, int]:
    count = min(number(parse.get("NUMBER") or parse.get("COUNT", "0")), all_hats + 1)
    bounds = {
        "least": (count, all_hats),
        "most": (0, count),
        "exactly": (count, count),
        "above": (count + 1, all_hats),
        "below": (0, count - 1),
        "some": (1, all_hats),
        "majority": (all_hats // 2 + 1, all_hats),
        "none": (0, 0),
        "not-all": (0, all_hats - 1),
    }
    for tag in parse.keys() & bounds.keys():
        return bounds[tag]
    if viewer is None and "all" in parse:
        return all_hats, all_hats
    # Without a viewer, "there are only two white hats" could describe the bag.
    if viewer is not None:
        in_sight = len(words.puzzle.seen_by(viewer)) * words.puzzle.hats_each
        if "all" in parse and not in_sight:
            raise InputError("that player sees no hats")
        if "all" in parse or "only" in parse or count == in_sight:
            return (in_sight, in_sight) if "all" in parse else (count, count)
    raise InputError(f"at least or exactly? Put one of them before {quoted(parse['COUNT'])}")

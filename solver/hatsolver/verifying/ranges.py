"""Check what results of one game say of a range of colors: a hat number, or the maximal wins."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import permutations
from typing import Any

from hatmodels import fields
from hatmodels.answers.verdicts import Verdict, Verification
from hatmodels.games.game import Game
from hatmodels.words import big
from hatsolver.answers.ranges import LISTS, check_has_number, is_within, undecided
from hatsolver.certificates.kinds import Kind, claimed_verdict, kind_of
from hatsolver.check.rejection import Rejected, require


class Results:
    """The results within a larger claim, which `verify` checks one by one."""

    def __init__(self, verify: Callable[[Mapping[str, Any]], Verification]) -> None:
        self._verify = verify
        self._found: dict[str, Verification] = {}
        self.latest: Game | None = None

    def game_of(self, data: object, verdict: Verdict, place: str) -> Game:
        """Raises Rejected if this one is false. No score will do: it is valid without winning."""
        is_result = isinstance(data, Mapping) and kind_of(data) is Kind.RESULT
        if not (is_result and claimed_verdict(result := fields.mapping(data, place)) == verdict):
            raise Rejected(f"{place} is no '{verdict}' result")
        checked = self._found[place] = self._verify(result)
        self.latest = checked.game
        if checked.valid is False or checked.game is None:
            raise Rejected(f"{place}: {checked.message}")
        check_has_number(checked.game)
        return checked.game

    def together(self, claim: str) -> Verification:
        """The claim holds if all are proved, and are about one game with other colors."""
        found = self._found
        if not (games := [each.game for each in found.values() if each.game]):
            return Verification(None, "the file claims no verdict")
        one_game = len({game.replace(colors=game.size) for game in games}) == 1
        require(one_game, "the results are about different games")
        unproved = [f"{place}: {each.message}" for place, each in found.items() if not each]
        return Verification(
            None if unproved else True,
            unproved[0] if unproved else claim,
            games[0],
            ignored=tuple(f"{place}.{name}" for place in found for name in found[place].ignored),
            cut_short=any(each.cut_short for each in found.values()),
        )


def verify_number(data: Mapping[str, Any], results: Results) -> Verification:
    """Each end has a result with its number of colors."""
    low = fields.number(data.get("low"), "low")
    high = None if data.get("high") is None else fields.number(data["high"], "high")
    require(high is None or low <= high, "the low end is above the high end")
    if data.get("exact") is not None:
        require(fields.flag(data["exact"], "exact") == (low == high), "'exact' belies the ends")
    for name, claimed, verdict in (("low", low or None, Verdict.WIN), ("high", high, Verdict.LOSE)):
        end = data.get(place := f"{name}_result")
        if claimed is None:
            require(end is None, f"there is a {place}, but no {name} end")
            continue
        game = results.game_of(end, verdict, place)
        colors = claimed if name == "low" else max(claimed + 1, game.size if game.distinct else 1)
        require(set(game.colors) == {colors}, f"{place} is not about a game with {colors} colors")
    claim = f"at least {low}" if high is None else f"from {low} to {high}" if low < high else low
    return results.together(f"the hat number is {claim}")


def verify_frontier(data: Mapping[str, Any], results: Results) -> Verification:
    """Each result lies in the range, and none of a list follows from another."""
    fewest, most = (fields.numbers(data.get(name), name) for name in ("fewest", "most"))
    require(fewest and len(fewest) == len(most), "the two ends of the range do not match")
    decided: list[tuple[tuple[int, ...], Verdict]] = []
    for name, verdict in LISTS.items():
        for i, result in enumerate(fields.sequence(data.get(name), name)):
            colors = results.game_of(result, verdict, place := f"{name}[{i}]").colors
            in_range = len(colors) == len(most) and is_within(fewest, colors)
            require(in_range and is_within(colors, most), f"{place} lies outside the range")
            decided.append((colors, verdict))
        own = [colors for colors, its in decided if its is verdict]
        is_antichain = not any(is_within(*pair) for pair in permutations(own, 2))
        require(is_antichain, f"one of {name} follows from another")
    left = int(undecided(fewest, most, decided).sum())
    if data.get("complete") is not None:
        complete = fields.flag(data["complete"], "complete")
        require(complete == (not left), "'complete' belies the lists")
    ending = f"leave {big(left)} of the range undecided" if left else "decide the whole range"
    checked = results.together(f"all {len(decided):,} results hold, and {ending}")
    return replace(checked, game=checked.game and checked.game.replace(colors=most))

"""The phrases of an argument, as one player thinks them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from hatmodels.words import agreeing, listed
from hatsolver.deduction.arguing.stages import Imagined, Stage
from hatsolver.deduction.arguing.tracing import Fact, View
from hatsolver.deduction.puzzle import Puzzle, RulesOutNothing, Worn
from hatsolver.deduction.wording import called, hats_of_color, spelt, view_in_words


@dataclass(frozen=True)
class Voice:
    """The player `me` is "I" throughout. A player who is None is anybody: "they"."""

    puzzle: Puzzle
    me: int = -1

    def name(self, player: int | None, me: str = "I") -> str:
        if player is None:
            return "they"
        return me if player == self.me else called(self.puzzle.players[player])

    def names(self, players: Iterable[int], me: str = "I") -> str:
        return listed(self.name(p, me) for p in sorted(players, key=lambda p: p == self.me))

    def whose(self, player: int | None) -> str:
        """The subject of a sentence about a head: "mine" or "B's hat", and for mud "I" or "B"."""
        if self.puzzle.wears is Worn.MUD:
            return self.name(player)
        noun = agreeing(self.puzzle.hats_each, self.puzzle.wears.noun)
        return {self.me: "mine", None: "their own"}.get(player) or f"{self.name(player)}'s {noun}"

    def own_is(self, player: int | None, heads: Collection[int]) -> str:
        """Such as "mine is black", or "I am muddy"."""
        verb = agreeing(self.puzzle.hats_each, "is", "are")
        if self.puzzle.wears is Worn.MUD:
            verb = {self.me: "am", None: "are"}.get(player, "is")
        return f"{self.whose(player)} {verb} {self.heads(heads, rest='not')}"

    def wearing(self, players: Sequence[int], heads: Collection[int]) -> str:
        """What each of these players wears."""
        if len(players) == 1 and (len(heads) > 1 or players[0] == self.me):
            return self.own_is(players[0], heads)
        forms = ("is", "are") if self.puzzle.wears is Worn.MUD else ("wears", "wear")
        return f"{self.names(players)} {agreeing(len(players), *forms)} {self.heads(heads)}"

    def heads(self, heads: Collection[int], rest: str = "") -> str:
        """These heads, or, where that is shorter, the others after the words `rest`."""
        names = self.puzzle.head_names
        if rest and len(names) > len(heads) > max(2, len(names) - len(heads)):
            return f"{rest} {self.heads(set(range(len(names))).difference(heads))}"
        return listed((names[head] for head in sorted(heads)), "or")

    def on(self, heads: Collection[int], players: Sequence[int]) -> str:
        """Such as "black on both A and me", or "B muddy"."""
        wearers = f"{'both ' if len(players) == 2 else ''}{self.names(players, 'me')}"
        if self.puzzle.wears is Worn.MUD:
            return f"{wearers} {self.heads(heads)}"
        return f"{self.heads(heads)} on {wearers}"

    def hats(self, hats: Imagined, wearers: Iterable[int] | None = None) -> str:
        """The hats of these players, or of all."""
        by_head: dict[int, list[int]] = {}
        for player in range(len(hats)) if wearers is None else wearers:
            if (head := hats[player]) is not None:
                by_head.setdefault(head, []).append(player)
        parts = [self.on([head], players) for head, players in by_head.items()]
        return (", and " if any(" and " in part for part in parts) else " and ").join(parts)

    def sight(self, *views: View) -> str:
        """What is seen in a view, or in any of several. Many are only counted."""
        seen, deal = self.puzzle.seen_by(views[0].player), views[0].deals[0]
        if len(seen) == 1 and not views[0].counted:
            return self.on([view.deals[0][seen[0]] for view in views], seen)
        if len(views) > 2:
            return f"one of the following {spelt(len(views))} cases"
        if len(views) == 2:
            return ", or else ".join(map(self.sight, views))
        if views[0].counted or not seen:
            return view_in_words(self.puzzle, [deal[player] for player in seen])
        return self.hats(deal, seen)

    def seeing(self, fact: Fact, seen: str, sure: bool) -> str:
        """What the fact's speaker does on seeing this."""
        if fact.speaker is None:
            return f"Whoever sees {seen} {'knows' if sure else 'cannot know'} {when(fact.at)}"
        name, verb = self.name(fact.speaker), "would know" if sure else "could not know"
        if isinstance(fact.at.statement, RulesOutNothing):
            verb = f"could {'' if sure else 'not '}rule out a color"
        if not self.puzzle.seen_by(fact.speaker):
            return f"Seeing nobody, {name} {verb} {when(fact.at)}"
        return f"If {name} saw {seen.removesuffix(',')}, {name} {verb} {when(fact.at)}"

    def answering(self, at: Stage, players: Sequence[int], has_them: bool) -> tuple[str, str]:
        """What these players answered, and how to begin saying which views they have, or lack."""
        sure, names = at.answers[players[0]], self.names(players)
        verb = "knew" if sure else "did not know"
        if isinstance(at.statement, RulesOutNothing):
            verb = "could not rule out a color"
        if len(players) == len(at.answers) > 1 and not sure:
            return f"Nobody knew {when(at)}", "nobody sees"
        sees = ("see", "sees") if has_them else ("do not see", "does not see")
        if names == "I":
            return f"I {verb} {when(at)}", f"the others can tell that I {sees[0]}"
        return f"{names} {verb} {when(at)}", f"{names} {sees[len(players) == 1]}"

    def breach(self, hats: Imagined) -> str:
        """What is wrong with hats that no deal has, even at the start."""
        puzzle = self.puzzle
        for color, worn in puzzle.hats_on(head for head in hats if head is not None).items():
            if puzzle.supply and worn > puzzle.supply[color]:
                held = hats_of_color(puzzle, puzzle.supply[color], puzzle.colors[color])
                return f"that would take more than the {held} in the bag"
        return f"that would break {agreeing(len(puzzle.rules), 'the rule', 'a rule')}"


def when(stage: Stage) -> str:
    return f"{'at statement' if stage.statement else 'in round'} {stage.number}"

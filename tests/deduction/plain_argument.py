"""Reads an argument as a student would, with pencil and paper, and checks each sentence.

A sentence must be true of the plain enumeration, and must follow from the puzzle and the
sentences before it. Only the text is used, and a sentence that cannot be read fails.
"""

import re
from collections import Counter, defaultdict
from functools import cache

from plain_deduction import hats_on

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WHEN = r"(?P<when>at statement \d+|in round \d+)"
NAMES = r"(?:(?:[A-Z]|me)\b(?:, (?=[A-Z]|me)| and (?=[A-Z]|me))?)+"
OTHER_VIEWS = ", or anything else that would have changed the answer"


def any_of(tests, player, deal):
    return any(test(player, deal) for test in tests)


class Game:
    """One deal, as the plain rules play it. `heard` has each moment's statement or answers."""

    def __init__(self, world, story, deal, in_turn, moments):
        self.world, self.deal, self.possible = world, deal, [world.deals()]
        self.sure = cache(self._sure)
        self.heard, self.when = list(story), [f"at statement {n + 1}" for n in range(len(story))]
        for statement in story:
            self.possible.append(world.after(statement, self.possible[-1]))
        turns = world.turns(in_turn)
        for number in range(moments - len(story)):
            before, turn = self.possible[-1], turns[number % len(turns)]
            answers = {d: {p: world.says(p, d, before) for p in turn} for d in before}
            self.heard.append(answers[deal])
            self.when.append(f"in round {number // len(turns) + 1}")
            self.possible.append([d for d in before if answers[d] == answers[deal]])

    def moment(self, when, player=None):
        found = (t for t, words in enumerate(self.when) if words == when)
        return next(t for t in found if player is None or player in self.asked(t))

    def asked(self, t):
        heard = self.heard[t]
        if isinstance(heard, dict):
            return list(heard)
        if heard.endswith(" do not know"):
            return re.findall("[A-Z]", heard)
        return [heard[0]] if heard[0] in self.world.players else self.world.players

    def is_about_a_fact(self, t):
        return bool(re.match(r"[A-Z] (knows|does not know) (that|whether)", str(self.heard[t])))

    def _sure(self, player, deal, t):
        world, heard, possible = self.world, str(self.heard[t]), self.possible[t]
        if self.is_about_a_fact(t):
            return world.facts[heard](deal, possible) == heard.startswith(f"{player} knows")
        if heard.endswith("'s hat"):
            return world.knows_hat_of(player, heard[-7], deal, possible)
        options = world.options(player, deal, possible)
        if "rule out" in heard:
            return set(hats_on(options)) != set(+Counter(world.supply))
        return len(options) == 1

    def said(self, t):
        """The heads that were said aloud before a moment."""
        said = {}
        for heard in self.heard[:t]:
            if isinstance(heard, dict):
                said |= {p: head for p, head in heard.items() if head and not self.world.quietly}
            elif re.fullmatch(r"[A-Z] knows [\w+]+", heard):
                said[heard[0]] = heard.split()[-1]
        return said


class Reader:
    """`paper` has the deals that no sentence has crossed out, and `out` those of each number.

    Where deals are `counted`, one player stands for the like ones, so the paper is not complete.
    """

    def __init__(self, game, me, end, counted=False):
        self.game, self.world, self.me, self.end, self.counted = game, game.world, me, end, counted
        self.deals, self.heads = game.possible[0], self.world.heads()
        self.paper, self.out, self.paper_before = set(self.deals), {}, {}
        self.views = defaultdict(list)  # (moment, speaker, sure) -> what was shown of which views
        self.views_in, self.closed, self.mine = {}, set(), set(self.heads)
        self.examples, self.forms, self.number = set(), set(), None

    def read(self, text, reasons=()):
        if numbered := re.match(r"\((\d+)\) ", text):
            assert int(numbered[1]) == len(self.out) + 1
            self.number, text = int(numbered[1]), text[numbered.end() :]
            self.out[self.number] = set()
        for form, check in FORMS:
            if match := re.fullmatch(form, text):
                self.forms.add(check.__name__)
                return check(self, reasons=list(reasons), **match.groupdict())
        raise AssertionError(f"cannot read: {text}")

    def cross(self, deals, t):
        assert set(deals).isdisjoint(self.game.possible[t + 1])
        self.paper_before.setdefault(t, set(self.paper))
        self.out[self.number] |= set(deals)
        self.paper -= set(deals)

    def player(self, name):
        assert name != self.me, "the student is always I"
        return self.me if name in ("I", "me", "mine") else re.sub(r"'s hats?$", "", name)

    def players(self, names):
        return [self.player(name) for name in re.split(", | and ", names)]

    def choice(self, text):
        if rest := re.fullmatch(r"(?:anything but|not) (.*)", text):
            return set(self.heads) - self.choice(rest[1])
        heads = set(re.split(", | or ", text))
        assert heads <= set(self.heads)
        return heads

    def hats(self, text):
        """Such as "red on A and me, and blue on C"."""
        text = text.replace(" both ", " ")
        parts = re.findall(rf"([a-z0-9+]+) on ({NAMES})", text)
        assert re.fullmatch(rf"(?:[a-z0-9+]+ on {NAMES}(?:,? and )?)+", text), text
        return {player: head for head, names in parts for player in self.players(names)}

    def whole_deal(self, text):
        return tuple(map(self.hats(text).__getitem__, self.world.players))

    def agrees(self, hats, deal):
        return all(self.world.own(player, deal) == head for player, head in hats.items())

    def sight(self, text):
        """A test of whether a player sees this in a deal."""
        world = self.world
        if ", or else " in text:
            tests = [self.sight(part) for part in text.split(", or else ")]
            return lambda p, d: any(test(p, d) for test in tests)
        if one := re.fullmatch(r"(.* or \S+) on (\w+)", text):
            return self.sight(", or else ".join(f"{h} on {one[2]}" for h in self.choice(one[1])))
        if " on " in text:
            hats = self.hats(text)
            return lambda p, d: set(world.sees[p]) == set(hats) and self.agrees(hats, d)
        hats = self.tally(text)
        return lambda p, d: tuple(sorted(world.view(p, d))) == hats

    def tally(self, text):
        heads = []
        for part in [] if text in ("nothing", "nobody") else re.split(", | and ", text):
            some = re.fullmatch(r"(\w+) (?:(\w+) hats?|hats? numbered (\d+))", part)
            heads += [some[2] or some[3]] * NUMBERS.index(some[1]) if some else [part]
        return tuple(sorted(heads))

    def speakers(self, who, when):
        t = self.game.moment(when, who and self.player(who))
        self.paper_before.setdefault(t, set(self.paper))
        if who is None:
            assert self.game.asked(t) == self.world.players
        return t, [self.player(who)] if who else self.world.players

    def doubt_follows(self, t):
        """Nothing is left on paper that the earlier moments rule out."""
        assert self.counted or self.paper_before[t] == set(self.game.possible[t])

    def views_fact(self, reasons, seen, when, verb, rest, who=None):
        """One kind of view with its reason, or several with a reason each, or all the rest."""
        game, sure = self.game, "not" not in verb
        t, players = self.speakers(who, when)
        assert ("rule out" in verb) == ("rule out" in str(game.heard[t]))
        shown, knows = self.views[t, who, sure], self.views[t, who, True]
        the_rest = re.fullmatch(
            r"anything( else)? that is still possible(?:, such as (.*?),?)?", seen
        )
        assert bool(rest) != bool(reasons)
        before = len(shown)
        for reason in reasons:
            self.read(reason)
        if rest:
            shown.append(self.sight(the_rest[2] if the_rest else seen))
            for player in players:
                self.one_view(t, player, who, shown[-1], sure, rest)
        if the_rest:
            assert not sure
            assert bool(the_rest[1]) == bool(knows)
            self.doubt_follows(t)
            self.closed.add((t, who))
        elif many := re.fullmatch(r"one of the following (\w+) cases", seen):
            assert many[1] in (str(len(reasons)), *NUMBERS[len(reasons) :][:1])
        else:
            sees, own = self.sight(seen), shown[before:]
            assert all(sees(p, d) == any_of(own, p, d) for p in players for d in self.deals)

        def covers(p, d):
            return not any_of(knows, p, d) if the_rest else any_of(shown, p, d)

        cases = [(p, d) for p in players for d in game.possible[t] if covers(p, d)]
        assert {game.sure(p, d, t) for p, d in cases} == {sure}
        self.views_in[self.number] = t, who, sure, covers

    def one_view(self, t, player, who, sees, sure, rest):
        game, world = self.game, self.world
        left = [d for d in game.possible[t] if sees(player, d)]
        assert {game.sure(player, d, t) for d in left} == {sure}
        rest, _, why = rest.partition(": if ")
        ruled_out = set()
        for clause in f"if {why}".split("; ") if why else ():
            ruled_out |= self.supposing(clause, player, who, sees, t)
        options = {world.own(player, d) for d in left}
        if game.is_about_a_fact(t):
            assert ruled_out.isdisjoint(options)
            self.about_a_fact(t, left, rest)
        elif claim := re.fullmatch(r" about (\w+), as (.*) could (?:only|still) be (.*)", rest):
            assert self.player(claim[1]) == self.player(claim[2]) == game.heard[t][-7]
            assert self.choice(claim[3]) == {world.own(self.player(claim[1]), d) for d in left}
            assert ruled_out.isdisjoint(options)
        elif sure:
            claim = re.fullmatch(r",? (?:knowing )?that (.*?) (?:is|are) (.*)", rest)
            assert claim[1] == "their own" if who is None else self.player(claim[1]) == player
            assert self.choice(claim[2]) == set(self.heads) - ruled_out == options
        else:
            rest, _, totals = rest.partition(", since nothing so far rules out ")
            claim = re.fullmatch(r": (.*) could still be (.*)", rest)
            assert claim[1] == "their own" if who is None else self.player(claim[1]) == player
            assert self.choice(claim[2]) == options
            if totals:
                assert set(map(self.tally, totals.split(", or "))) == {
                    tuple(sorted(d)) for d in left
                }
        if not sure:
            self.doubt_follows(t)

    def about_a_fact(self, t, left, rest):
        fact = re.sub(r"^\w (knows|does not know) (that|whether) ", "", self.game.heard[t])
        truths = {d: self.world.facts[fact](d, self.game.possible[t]) for d in left}
        cases = re.fullmatch(r' (?:that|whether) ".*", which is (.*)', rest)[1].split(", but ")
        for case in cases:
            truth, _, where = case.partition(" ")
            deals = left if where.startswith("in each") else [self.whole_deal(where[5:])]
            assert {truths[deal] for deal in deals} == {truth == "true"}
        assert len(cases) == len(set(truths.values()))

    def supposing(self, clause, player, who, sees, t):
        """Gives the heads that the clause rules out."""
        whose, heads, heard, why = re.fullmatch(
            r"[Ii]f (.*?) were (.*?(?: or \S+)?), (?:with (.*) as announced, )?"
            r"(?:given what the \w+ allows for the rest, )?((?:that|each|[A-Z]) .*)",
            clause,
        ).groups()
        assert whose == "their own" if who is None else self.player(whose) == player
        heads, given = self.choice(heads), self.hats(heard) if heard else {}
        assert given.items() <= self.game.said(t).items()
        deals = [d for d in self.deals if sees(player, d) and self.agrees(given, d)]
        supposed = [d for d in deals if self.world.own(player, d) in heads]
        if bag := re.fullmatch(
            r"that would take more than the (\w+) (?:(\w+) hats?|hats? numbered (\d+)) in the bag",
            why,
        ):
            color, known = bag[2] or bag[3], {*self.world.sees[player], *given}
            assert NUMBERS.index(bag[1]) == self.world.supply[color]
            for head in heads:
                worn = hats_on([head, *(self.world.own(other, deals[0]) for other in known)])
                assert worn[color] > self.world.supply[color]
        elif why == "that would break the rule":
            assert self.world.where
            assert not supposed
        else:
            assert supposed
            for deal in supposed:
                assert self.goes_against(deal, why), deal
        return heads

    def goes_against(self, deal, why):
        game, world = self.game, self.world
        if cited := re.fullmatch(r"that would go against step (.*)", why):
            return any(deal in self.out[int(n)] for n in re.findall(r"\d+", cited[1]))
        name, head, seen, number, by, would, when, who, did = re.fullmatch(
            r"(?:(\w)|each player with (\S+)) would see (.*), (?:which step \((\d+)\) rules out|"
            rf"and by step \((\d+)\) (.*) {WHEN}; but (\w) (.*))",
            why,
        ).groups()
        seers = (
            [self.player(name)]
            if name
            else [p for p in world.players if world.own(p, deal) == head]
        )
        if not seers or not all(self.sight(seen)(seer, deal) for seer in seers):
            return False
        if number:
            return deal in self.out[int(number)]
        t, speaker, sure, sees = self.views_in[int(by)]
        assert (when, who) == (game.when[t], name)
        assert speaker in (None, name)
        assert sees(seers[0], deal)
        assert sure == ("not" not in would) == ("not" in did) != game.sure(seers[0], game.deal, t)
        return deal not in self.paper

    def answer(self, reasons, names, verb, when, does, seen, lesson):
        game, sure = self.game, verb == "knew" and names != "Nobody"
        players = self.world.players if names == "Nobody" else self.players(names)
        t = game.moment(when, players[0])
        who = None if any(key[:2] == (t, None) for key in self.views) else names
        assert all(p in game.asked(t) and game.sure(p, game.deal, t) == sure for p in players)
        has_them = sure and "not" not in (does or "")
        tests = self.views[t, who, has_them or not sure]
        if has_them and (t, who) not in self.closed:
            assert all(any_of(tests, p, d) for p in players for d in game.possible[t])
        out = {d for d in self.deals for p in players if any_of(tests, p, d) != has_them}
        if cited := re.match(r"(?:one|any) of the cases in step \((\d+)\)", seen or ""):
            assert self.views_in[int(cited[1])][:3] == (t, who, has_them or not sure)
        elif seen:
            sees = self.sight(seen.removesuffix(OTHER_VIEWS))
            assert out == {d for d in self.deals for p in players if sees(p, d) != has_them}
        if seen and seen.endswith(OTHER_VIEWS):
            out |= {d for d in game.possible[t] for p in players if game.sure(p, d, t) != sure}
        assert seen or lesson
        self.cross(out, t)
        self.lesson(lesson)

    def lesson(self, text):
        own = self.world.own
        for part in text.split("; ") if text else ():
            if total := re.fullmatch(r"(at least|exactly) (\d+) hats? (?:is|are) (\w+)", part):
                worn = {hats_on(deal)[total[3]] for deal in self.paper}
                assert min(worn) == int(total[2])
                assert total[1] == "at least" or len(worn) == 1
            elif pair := re.fullmatch(r"(\w and \w) (differ|wear the same)", part):
                one, other = self.players(pair[1])
                assert {own(one, d) != own(other, d) for d in self.paper} == {pair[2] == "differ"}
            else:
                whose, heads = re.fullmatch(r"(.*?) (?:is|are|wears) (.*)", part).groups()
                assert {own(self.player(whose), deal) for deal in self.paper} <= self.choice(heads)

    def told(self, reasons, when, knowing, lesson):
        game, t = self.game, self.game.moment(when)
        if "know" in game.heard[t]:
            self.paper_before.setdefault(t, set(self.paper))
            self.doubt_follows(t)
            for player in [] if self.counted else self.world.players:
                who = (
                    None if (t, None, True) in self.views else "I" if player == self.me else player
                )
                for d in game.possible[t]:
                    stated = any_of(self.views[t, who, True] + self.views[t, who, False], player, d)
                    assert stated or (t, who) in self.closed
            self.cross(set(game.possible[t]) - set(game.possible[t + 1]), t)
        else:
            self.cross(set(self.deals) - set(self.world.after(game.heard[t], self.deals)), t)
        if knowing:
            knowers = {frozenset(self.world.who_knows(d, game.possible[t])) for d in self.paper}
            assert self.counted or knowers == {frozenset(self.players(knowing))}
        self.lesson(lesson)

    def heard(self, reasons, when, said):
        hats = {self.player(p): head for p, head in re.findall(r"(\w) announced ([\w+]+)", said)}
        t = self.game.moment(when, next(iter(hats)))
        assert hats.items() <= self.game.said(t + 1).items()
        self.cross([deal for deal in self.deals if not self.agrees(hats, deal)], t)

    def too_many(self, reasons, when):
        """Of a round in turn, it may be any of the turns."""
        moments = [t for t, words in enumerate(self.game.when[: self.end]) if words == when]
        for t in moments:
            self.cross(set(self.game.possible[t]) - set(self.game.possible[t + 1]), t)

    def i_see(self, reasons, seen):
        assert self.sight(seen)(self.me, self.game.deal)
        self.paper = {deal for deal in self.paper if self.my_view(self.me, deal)}

    def my_view(self, player, deal):
        return self.world.view(player, deal) == self.world.view(player, self.game.deal)

    def if_mine_were(self, reasons, clause):
        heads = self.supposing(clause, self.me, "I", self.my_view, self.end)
        self.mine -= heads
        said = self.game.said(self.end)
        deals = [d for d in self.deals if self.my_view(self.me, d) and self.agrees(said, d)]
        deals = [deal for deal in deals if self.world.own(self.me, deal) in heads]
        cases = [re.fullmatch(r"In one case (.*)\.", reason)[1] for reason in reasons]
        covered = [{deal for deal in deals if self.goes_against(deal, case)} for case in cases]
        assert all(covered)
        assert self.counted or not cases or set().union(*covered) == set(deals)

    def example(self, reasons, deal):
        deal = self.whole_deal(deal)
        assert deal in self.game.possible[self.end]
        assert self.my_view(self.me, deal)
        self.examples.add(self.world.own(self.me, deal))
        left = {d for d in self.game.possible[self.end] if self.my_view(self.me, d)}
        assert self.counted or self.paper == left

    def forever(self, reasons, when):
        assert self.game.possible[self.game.moment(when)] == self.game.possible[self.end]
        assert when == self.game.when[self.end - 1]

    def conclusion(self, reasons, head, heads):
        options = self.world.options(self.me, self.game.deal, self.game.possible[self.end])
        assert self.choice(head or heads) == self.mine == options
        assert head or self.examples == options


VERB = "(?P<verb>knows|cannot know|would know|could not know|could (?:not )?rule out a color)"
LESSON = r"(?: So by now everyone can tell that (?P<lesson>.*)\.)?"
FORMS = [
    (rf"Whoever sees (?P<seen>.*?) {VERB} {WHEN}(?P<rest>.*)\.", Reader.views_fact),
    (
        rf"(?:If \w saw|Seeing) (?P<seen>.*?), (?P<who>\w) {VERB} {WHEN}(?P<rest>.*)\.",
        Reader.views_fact,
    ),
    (
        rf"(?P<names>.*) (?P<verb>knew|did not know|could not rule out a color) {WHEN}"
        r"(?:, so (?:nobody|(?:the others can tell that )?(?P=names)) "
        rf"(?P<does>sees?|do(?:es)? not see) (?P<seen>[^.]*))?\.{LESSON}",
        Reader.answer,
    ),
    (
        rf'We were told {WHEN}: ".*"'
        rf"(?: By the steps above, that can only be (?P<knowing>[^.]*), seeing [^.]*\.)?{LESSON}",
        Reader.told,
    ),
    (rf"(?P<said>\w announced .*) {WHEN}\.", Reader.heard),
    (rf"What was said {WHEN} rules out each deal .*\[too many to go through\]", Reader.too_many),
    (r"I see (?P<seen>.*)\.", Reader.i_see),
    (r"(?P<clause>If mine were .*)\.", Reader.if_mine_were),
    (r"With (?P<deal>.*), I would have seen and heard just the same\.", Reader.example),
    (rf"Anyone could have foretold the answers {WHEN}, .*", Reader.forever),
    (
        r"So (?:mine (?:is|are) (?P<head>.*)|I cannot tell: mine could be (?P<heads>.*))\.",
        Reader.conclusion,
    ),
]

"""A player's argument, told forward: first the general facts, and then this deal."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise

import numpy as np

from hatmodels.words import listed
from hatsolver.deduction.arguing import lessons
from hatsolver.deduction.arguing.arguments import ArgumentStep, outline
from hatsolver.deduction.arguing.stages import Imagined, Stage, wearing
from hatsolver.deduction.arguing.tracing import Fact, Trace, View
from hatsolver.deduction.arguing.voice import Voice, when
from hatsolver.deduction.knowing.labels import Mask
from hatsolver.deduction.narration import announced, fact_in_words
from hatsolver.deduction.puzzle import Deal, Knows, KnowsAbout, RulesOutNothing, Worn
from hatsolver.deduction.wording import view_in_words

_RUNGS_SHOWN = 2  # at each end of a ladder
_MOST_CASES = 8
_MOST_COMPARED = 512  # deals


def argue(end: Stage, deal: Deal, player: int, *, thorough: bool = False) -> list[ArgumentStep]:
    """What a player who has not spoken concludes by the `end`, or why they cannot tell.

    A `thorough` argument crosses out every deal that the player can, and not only every head.
    """
    return _Telling(end, Trace(end, deal, player, thorough)).steps


class _Telling:
    def __init__(self, end: Stage, trace: Trace) -> None:
        self._puzzle, self._trace = end.puzzle, trace
        self._voice = Voice(end.puzzle, trace.own.player)
        self.steps: list[ArgumentStep] = []
        self._views_told: dict[tuple[Fact, bool], int] = {}  # the numbers of the steps to cite
        self._answers_told: dict[int, tuple[Fact, bool]] = {}  # by the number of the step
        self._crossed_by = np.zeros(end.space.row_count, np.int32)  # the step for each row, or 0
        self._all_shown = True  # they have spelt out all that they rule out
        self._stages = [at for at in end.path if at in trace.facts]
        for skipped, run in groupby(self._stages, key=self._rungs_to_skip().__contains__):
            if skipped:
                self._and_so_on(list(run))
            for at in () if skipped else run:
                self._moment(at)
        self._this_deal(end)

    def _add(self, step: ArgumentStep, out: Mask | bool = False) -> int:
        """Number a general step, which may rule `out` some rows."""
        number, crosses = len(self.steps) + 1, np.flatnonzero(out & (self._crossed_by == 0))
        self._crossed_by[crosses] = number
        self.steps.append(replace(step, text=f"({number}) {step.text}", crosses=crosses))
        return number

    def _moment(self, at: Stage) -> None:
        voice, facts, place = self._voice, self._trace.facts[at], at.heard - 1
        if facts is None:
            self._all_shown = False
            text = f"What was said {when(at)} rules out each deal in which it would have differed."
            self._add(ArgumentStep(f"{text} [too many to go through]", place), at.lost)
            return
        # Where all hats are in sight, naming one is seldom news.
        news = self._trace.needed & at.lost if self._puzzle.sees is None else self._crossed_by == 0
        if (at.unlike & news).any():
            said = (f"{voice.name(p)} announced {voice.heads([h])}" for p, h in at.says.items())
            self._add(ArgumentStep(f"{listed(said)} {when(at)}.", place), at.unlike)
        for fact in facts:
            self._views(fact)
            for sure in fact.answers:
                self._answer(fact, sure)
        if at.statement and not at.answers:
            text = f'We were told {when(at)}: "{announced(self._puzzle, at.statement)[1]}"'
            deals = at.known.deals() if facts and at.known.size <= _MOST_COMPARED else ()
            knowing = {tuple(p for p in range(len(d)) if at.would_be_sure(p, d)) for d in deals}
            if len(knowing) == 1 and (who := voice.names(knowing.pop())):
                text += f" By the steps above, that can only be {who}, seeing what lets them know."
                text += self._lesson(at, at.lost, [*self._puzzle.seen_by(voice.me), voice.me])
            self._add(ArgumentStep(text, place), at.lost)

    def _views(self, fact: Fact) -> None:
        """Say on which views the speaker would be sure, and on which not."""
        self._all_shown &= fact.complete
        for sure, views in (True, fact.sure), (False, fact.unsure):
            if len(views) == 1:
                step = self._view(fact, views[0], sure)
            elif cases := [self._view(fact, view, sure) for view in views]:
                text = self._voice.seeing(fact, self._voice.sight(*views), sure)
                step = replace(cases[0], text=f"{text}.", reasons=cases)
            if views:
                self._views_told[fact, sure] = self._add(step)

    def _view(self, fact: Fact, view: View, sure: bool) -> ArgumentStep:
        """What a player makes of one kind of view, and why."""
        voice, who, at = self._voice, fact.speaker, fact.at
        if at.topic:
            claim = self._about(at, at.topic, view)
        elif sure:
            claim = f"{'' if at.asks_for_heads else ', knowing'} that "
            claim += voice.own_is(who, view.possible)
        else:
            claim = f": {voice.whose(who)} could still be {voice.heads(view.possible)}"
        if who is None and not sure and len(view.possible) == 2:
            deals = (view_in_words(self._puzzle, deal) for deal in view.possible.values())
            claim += f", since nothing so far rules out {', or '.join(deals)}"
        clauses = [clause.text for clause in self._ruling_out(at.before, view, who)] if sure else []
        seen = voice.sight(view)
        if fact.complete and not sure:
            seen = f"anything{' else' if fact.sure else ''} that is still possible, such as {seen},"
        text = f"{voice.seeing(fact, seen, sure)}{claim}{': ' if clauses else ''}"
        hats = at.before.view(view.player, view.deals[0])
        return ArgumentStep(f"{text}{'; '.join(clauses)}.", at.heard - 1, hats, (view.player, sure))

    def _about(self, at: Stage, told: Knows | KnowsAbout, view: View) -> str:
        known, rows = at.before.known, np.concatenate([rows for (rows,) in view.rows.values()])
        rows = rows[known.possible[rows]]
        if isinstance(told, Knows):
            voice, other = self._voice, told.other
            assert other is not None
            heads = np.unique(at.space.columns[other][rows]).tolist()
            could = f"could {'still' if len(heads) > 1 else 'only'} be {voice.heads(heads)}"
            return f" about {voice.name(other, 'me')}, as {voice.whose(other)} {could}"
        true = known.true_in(told.fact)[known.rows.searchsorted(rows)]
        cases = [
            f"{truth} with {self._voice.hats(at.space.first_deal(its_rows[0]))}"
            if len(its_rows) < len(rows)
            else f"{truth} in each such deal that is left"
            for truth, its_rows in (("true", rows[true]), ("false", rows[~true]))
            if len(its_rows)
        ]
        fact = f'{"whether" if told.whether else "that"} "{fact_in_words(self._puzzle, told.fact)}"'
        return f" {fact}, which is {', but '.join(cases)}"

    def _answer(self, fact: Fact, sure: bool) -> None:
        """Say what follows from the answer that was given."""
        at, voice, players = fact.at, self._voice, fact.at.answering(fact.speaker, sure)
        has_them = sure and fact.complete  # or else the views are those that the players lack
        views = fact.unsure if sure and not has_them else fact.sure
        seen = voice.sight(*views)
        if len(views) > 1:
            number = self._views_told[fact, views is fact.sure]
            seen = f"{'one' if has_them else 'any'} of the cases in step ({number})"
        if not fact.complete:
            seen += ", or anything else that would have changed the answer"
        out, in_sight = at.contradicted(fact.speaker, sure), self._puzzle.seen_by(players[0])
        answered, sees = voice.answering(at, players, has_them)
        # The last count would only run ahead of the conclusion.
        lesson = "" if at.shared and at is self._stages[-1] else self._lesson(at, out, in_sight)
        follows = "" if lesson and len(in_sight) == 1 else f", so {sees} {seen}"
        text = f"{answered}{follows}.{lesson}"
        self._answers_told[self._add(ArgumentStep(text, at.heard - 1), out)] = fact, sure

    def _lesson(self, at: Stage, out: Mask, players: Sequence[int]) -> str:
        """A sentence to add on what is learnt about these players, if that can be put briefly."""
        if not self._all_shown:
            return ""
        before = at.path[0].known.where(self._crossed_by == 0)
        change = before, before.where(~out[before.rows])
        found = list(islice(lessons.about_totals(*change), 1 if at.shared else 0))
        found = found or list(lessons.about_players(self._voice, *change, players))
        conclusion = self._voice.own_is(self._voice.me, self._trace.own.possible)
        text = "; ".join(lesson for lesson in found if lesson != conclusion)
        return text and f" So by now everyone can tell that {text}."

    def _rungs_to_skip(self) -> set[Stage]:
        """The middle of each long run of moments in which the sure views move on by like steps."""

        def stride(pair: tuple[Stage, Stage]) -> Hashable:
            facts = [self._trace.facts[at] or [] for at in pair]
            last, this = ([sum(v.deals[0]) for f in each for v in f.sure] for each in facts)
            one, other = ((at.answers, at.statement) for at in pair)
            if one != other or len(last) != len(this) or not this:
                return object()
            return pair[1].heard - pair[0].heard, *np.subtract(this, last).tolist()

        runs = (list(run) for _, run in groupby(pairwise(self._stages), key=stride))
        middles = (run[_RUNGS_SHOWN - 1 : -_RUNGS_SHOWN] for run in runs)
        return {at for middle in middles if len(middle) > 2 for _, at in middle}

    def _and_so_on(self, stages: list[Stage]) -> None:
        last, out = stages[-1], stages[0].before.known.possible & ~stages[-1].known.possible
        lesson = self._lesson(last, out, range(len(self._puzzle.players)))
        text = f"And so on, one step further each time, {len(stages):,} more times"
        self._add(ArgumentStep(f"{text}, the last {when(last)}.{lesson}", last.heard - 1), out)

    def _ruling_out(self, stage: Stage, view: View, who: int | None) -> Iterator[ArgumentStep]:
        """A clause for each set of heads that the view rules out in the same way."""
        voice, hats = self._voice, stage.view(view.player, view.deals[0])
        alike: dict[str, tuple[ArgumentStep, list[int]]] = {}
        for head in sorted(range(len(self._puzzle.heads)), key=view.rows.__contains__):
            if head not in view.possible:
                why = self._why(stage, view, wearing(hats, view.player, head), head)
                alike.setdefault(outline([why]), (why, []))[1].append(head)
        heard = voice.hats(hats, stage.heard_of(view.player))
        given = f"with {heard} as announced, " if heard else ""
        for why, heads in alike.values():
            supposed = f"if {voice.whose(who)} were {voice.heads(heads, rest='anything but')}"
            worn = wearing(hats, view.player, heads[0] if len(heads) == 1 else None)
            yield replace(why, text=f"{supposed}, {given}{why.text}", hats=worn)

    def _why(self, stage: Stage, view: View, hats: Imagined, head: int) -> ArgumentStep:
        """What would have happened, if that is the same in all these deals, or else which steps."""
        if head not in view.rows:
            return ArgumentStep(self._voice.breach(hats))
        rows, is_mine = np.concatenate(view.rows[head]), view is self._trace.own
        few = rows.tolist() if len(rows) <= _MOST_COMPARED else []
        each = (self._case(view, row, stage.deal_of(row, hats)) for row in few)
        cases = list({case.text: case for case in each}.values())
        if len(cases) == 1:
            seen = self._puzzle.seen_by(case.answer[0]) if (case := cases[0]).answer else ()
            given = (
                f"given what the {'puzzle' if self._puzzle.where else 'bag'} allows for the rest"
            )
            is_open = None in (hats[player] for player in seen)
            return replace(case, text=f"{given}, {case.text}") if is_open else case
        numbers = listed((f"({number})" for number in np.unique(self._crossed_by[rows])), "or")
        step = ArgumentStep(f"that would go against step {numbers}, whatever the others wear")
        if is_mine and len(cases) <= _MOST_CASES and all(case.answer for case in cases):
            return replace(step, reasons=[replace(c, text=f"In one case {c.text}.") for c in cases])
        return step

    def _case(self, view: View, row: int, deal: Deal) -> ArgumentStep:
        """How an earlier step rules out one deal."""
        voice, number = self._voice, int(self._crossed_by[row])
        if number not in self._answers_told:
            return ArgumentStep(f"that would go against step ({number})")
        fact, sure = self._answers_told[number]
        at, players = fact.at, fact.at.answering(fact.speaker, sure)
        witness = next(player for player in players if at.would_be_sure(player, deal) != sure)
        name, sight = voice.name(witness), voice.sight(View(witness, [deal], counted=True))
        if not at.shared and sight not in map(voice.sight, fact.sure + fact.unsure):
            sight = voice.sight(View(witness, [deal], counted=False))
        if view.counted and at.shared:
            name = f"each player{' who is' if self._puzzle.wears is Worn.MUD else ' with'} "
            name += voice.heads([deal[witness]])
        text = f"{name} would see {sight}, which step ({number}) rules out"
        if view is self._trace.own:
            would, did = (
                ("could not have known", "did") if sure else ("would have known", "did not")
            )
            if isinstance(at.statement, RulesOutNothing):
                would, did = "could have ruled out a color", "could not"
            would = f"by step ({self._views_told[fact, not sure]}) {would} {when(at)}"
            text = f"{name} would see {sight}, and {would}; but {name} {did}"
        return ArgumentStep(text, at.heard - 1, deal, (witness, not sure))

    def _this_deal(self, end: Stage) -> None:
        voice, own, add = self._voice, self._trace.own, self.steps.append
        if self._puzzle.seen_by(me := own.player):
            unlike = self._crossed_by == 0
            unlike[end.known.lookalikes(me, own.deals[0])[1]] = False
            add(ArgumentStep(f"I see {voice.sight(own)}.", crosses=np.flatnonzero(unlike)))
        for clause in self._ruling_out(end, own, me):
            add(replace(clause, text=f"I{clause.text[1:]}."))
        if len(own.possible) == 1:
            add(ArgumentStep(f"So {voice.own_is(me, own.possible)}."))
            return
        for deal in islice(own.possible.values(), _MOST_CASES):
            text = f"With {voice.hats(deal)}, I would have seen and heard just the same."
            add(ArgumentStep(text, hats=deal))
        if end.is_stuck:
            text = f"Anyone could have foretold the answers {when(end)}, so nobody learnt anything"
            add(ArgumentStep(f"{text}, and every later round will go the same way.", end.heard - 1))
        add(
            ArgumentStep(
                f"So I cannot tell: {voice.whose(me)} could be {voice.heads(own.possible)}."
            )
        )

"""Every sentence of an argument is true of the plain enumeration, and follows from those before."""

import re
from dataclasses import replace

import pytest
from plain_argument import FORMS, Game, Reader
from plain_deduction import World, WorldWithFacts, random_puzzle, random_puzzle_with_facts
from tiers import slow_except

from hatsolver import InputError, deduce
from hatsolver.deduction.arguing import tracing
from hatsolver.deduction.arguing.arguments import outline
from hatsolver.deduction.arguing.stages import Stage
from hatsolver.deduction.arguing.telling import argue
from hatsolver.deduction.knowing.knowledge import Knowledge
from hatsolver.deduction.knowing.space import space_for
from hatsolver.deduction.knowing.story import play_deal, tell_story
from hatsolver.deduction.playing.prepared import PlayablePuzzle
from hatsolver.deduction.puzzle import Worn
from hatsolver.deduction.reading.puzzle_file import example_names

EXAMPLES = [
    pytest.param(name, marks=[pytest.mark.slow] if name == "muddy-children" else [])
    for name in example_names()
    if name != "sum-of-two"
]


def audit(game, steps, puzzle, player, end, counted=False):
    reader = Reader(game, puzzle.players[player], end, counted)
    deals, left = Knowledge.at_start(space_for(puzzle, "list")).deals(), set(game.possible[0])
    deals = [tuple(puzzle.named(deal)) for deal in deals]
    for step in steps:
        try:
            reader.read(step.text, [reason.text for reason in step.reasons])
            assert not any(reason.reasons for reason in step.reasons)
            if not counted:  # the page crosses out only what the sentence does
                left -= {deals[row] for row in step.crosses}
                assert reader.paper <= left
        except Exception as error:
            error.add_note("\n".join([*(each.text for each in steps), f"at: {step.text}"]))
            raise
    assert "conclusion" in reader.forms
    return reader.forms


def audit_all_players(world, puzzle, deal, method, in_turn):
    """Checks each player who has not spoken, at each moment. Gives the forms of the sentences."""
    start = Knowledge.at_start(space_for(replace(puzzle, in_turn=in_turn), method))
    story, known = tell_story(start)
    numbers = tuple(map(puzzle.head_names.index, deal))
    history = [*story, *play_deal(known, numbers)]
    game = Game(world, [told.statement.text for told in story], deal, in_turn, len(history))
    stages, forms = Stage(start).through(history).path, set()
    silent = set(range(len(deal)))
    for heard in range(len(story), len(history) + 1):
        if heard > len(story):
            silent -= set(history[heard - 1].speakers)
        for player in silent:  # one who has said their head argues from before that
            end = max(n for n in range(heard + 1) if player not in stages[n].said)
            steps = argue(stages[end], numbers, player, thorough=(player + heard) % 2 == 1)
            forms |= audit(game, steps, puzzle, player, end, not start.space.is_listed)
    return forms


@pytest.mark.parametrize("seed", slow_except(range(30), range(600)))
def test_random_puzzles(seed):
    world, options, _, deal = random_puzzle(seed)
    world.quietly = seed % 4 == 3
    puzzle = deduce(**options | {"quietly": world.quietly}).puzzle
    for method, in_turn in [("list", False), ("count", False), ("list", True)]:
        if method == "list" or puzzle.sees is None:
            assert audit_all_players(world, puzzle, deal, method, in_turn)


@pytest.mark.parametrize("seed", slow_except(range(30), range(120)))
def test_random_puzzles_with_facts(seed):
    world, options, _, deal = random_puzzle_with_facts(seed)
    puzzle = deduce(**options).puzzle
    for method in ("list", "count") if puzzle.sees is None else ("list",):
        assert audit_all_players(world, puzzle, deal, method, False)


@pytest.mark.slow
@pytest.mark.parametrize("sees", ["line", "ring", "A:B;B:A,C;C:A"])
@pytest.mark.parametrize(
    "said", ["A and B do not know", "A knows C's hat", "B does not know A's hat"]
)
def test_answers_given_together_and_about_another(sees, said):
    options = {"players": 4, "supply": "red=3,blue=1,green=1", "sees": sees}
    world = World.of(deduce(**options).puzzle)
    for deal in world.after(said, world.deals())[::3]:
        assert audit_all_players(world, deduce(**options, say=said).puzzle, deal, "list", False)


def plain_example(name):
    """The audit reads of hats, so mud and stamps become hats."""
    found = deduce(name, all_deals=False)
    puzzle = replace(found.puzzle, wears=Worn.HATS)
    world = World.of(puzzle)
    if puzzle.where:
        world = WorldWithFacts(**vars(world), where="abs(hat[0] - hat[1]) == 1")
    return world, puzzle, list(map(tuple, found.remaining))


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_from_every_seat(name):
    world, puzzle, deals = plain_example(name)
    for deal in deals:
        assert "too_many" not in audit_all_players(world, puzzle, deal, "list", False)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_no_example_is_cut_and_each_crossing_has_its_sentence(name):
    world, puzzle, _ = plain_example(name)
    for you in range(len(puzzle.players)):
        playable = PlayablePuzzle(puzzle, you)
        story = [statement.text for statement in playable.story]
        for deal in playable.deals_to_play:
            prepared = playable.prepare(deal)
            assert "[" not in outline(prepared.reasoning)
            end = len(story) + prepared.rounds_used
            game = Game(world, story, tuple(puzzle.named(deal)), False, end)
            audit(game, prepared.reasoning, puzzle, you, end)


@pytest.mark.parametrize(
    ("limit", "value"),
    [("_MOST_SURE", 1), ("_MOST_NEEDED", 1), ("_MOST_SORTED", 1), ("_MOST_WORK", 0)],
)
def test_an_argument_past_a_limit_says_less_and_stays_true(monkeypatch, limit, value):
    monkeypatch.setattr(tracing, limit, value)
    for seed in range(30):
        world, options, _, deal = random_puzzle(seed)
        assert audit_all_players(world, deduce(**options).puzzle, deal, "list", False)


def test_the_audit_meets_every_form_of_sentence(monkeypatch):
    forms = set()
    for name, work in [("wall", 10**9), ("queue", 10**9), ("three-hats", 0)]:
        monkeypatch.setattr(tracing, "_MOST_WORK", work)
        world, puzzle, deals = plain_example(name)
        forms |= audit_all_players(world, puzzle, deals[0], "list", False)
    assert forms == {check.__name__ for _, check in FORMS}


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("own is black: if their own were white", "own is white: if their own were black"),
        ("at least 2 hats", "at least 3 hats"),
        ("which step (3)", "which step (2)"),
        ("by step (5)", "by step (4)"),
        ("out three black hats", "out three white hats"),
        ("B would see two black", "B would see two white"),
        ("B and C knew in round 2", "B and C knew in round 1"),
        ("I see black on both B and C", "I see black on both A and C"),
    ],
)
def test_the_audit_finds_a_spoilt_sentence(true, false):
    world, puzzle, _ = plain_example("three-hats")
    steps = PlayablePuzzle(puzzle, 0).prepare((1, 0, 0)).reasoning
    spoilt = [replace(step, text=step.text.replace(true, false)) for step in steps]
    assert outline(spoilt) != outline(steps)
    with pytest.raises(AssertionError):
        audit(Game(world, [], ("white", "black", "black"), False, 2), spoilt, puzzle, 0, 2)


def explanation(player, puzzle=None, **options):
    found = deduce(puzzle, **options).explanations
    return next(told.text for told in found if told.player == player).splitlines()


def test_the_blind_third_player_takes_two_steps():
    lines = explanation("C", "blind-third")
    assert sum("did not know at statement" in line for line in lines) == 2
    assert "more than the two white hats in the bag" in lines[0]


def test_a_white_hat_is_found_from_when_each_view_knows():
    beginnings = [
        "(1) Whoever sees two white hats knows in round 1",
        "(2) Whoever sees anything else that is still possible, such as two black hats, cannot",
        "(3) Nobody knew in round 1",
        "(4) Whoever sees one black hat and one white hat knows in round 2",
        "(5) Whoever sees anything else that is still possible, such as two black hats, cannot",
        "(6) B and C knew in round 2",
        "I see black on both B and C.",
        "If mine were black, B would see two black hats, and by step (5) could not have known",
        "So mine is white.",
    ]
    lines = explanation("A", deal="white,black,black")
    assert all(line.startswith(start) for line, start in zip(lines, beginnings, strict=True))


def test_each_answer_rules_out_an_end():
    lines = explanation("A", "neighbors", deal="3,4")
    assert lines[4].endswith("B's hat is not 1 or 10.")
    assert lines[11].endswith("mine is not 1, 2, 9 or 10.")


@pytest.mark.parametrize("muddy", slow_except([5, 40], [5, 40, 999]))
def test_the_ladder_is_given_once_and_begins_at_the_announcement(muddy):
    found = deduce("muddy-children", players=1000, deal={"muddy": muddy, "clean": 1000 - muddy})
    dirty, clean = (told.text.splitlines() for told in found.explanations)
    assert len(dirty) <= 13
    assert len(clean) <= 21
    assert dirty[0].endswith('"At least one of you is muddy."')
    assert "Whoever sees 999 clean faces knows in round 1 that they are muddy" in dirty[1]
    assert f"would have known in round {muddy - 1}; but" in dirty[-2]
    assert f"could not have known in round {muddy}; but" in clean[-2]
    skipped = re.findall(
        r"(\d+) more times, the last in round (\d+)\. .* least (\d+)", "\n".join(dirty)
    )
    assert skipped == ([(f"{muddy - 5}", f"{muddy - 3}", f"{muddy - 2}")] if muddy > 5 else [])


def test_a_ladder_of_numbers_is_shortened_too():
    lines = explanation("B", players=2, colors="1..100", where="abs(A - B) == 1", deal="40,41")
    assert sum("And so on" in line for line in lines) == 1
    assert not any("[" in line for line in lines)


@pytest.mark.slow
def test_a_puzzle_with_many_views_gives_those_that_are_needed():
    lines = explanation("A", "sum-of-two", colors="1..200", deal="50,20,30")
    assert len(lines) < 20
    assert not any("[" in line for line in lines)


def test_a_puzzle_that_is_too_large_says_where():
    options = {"players": 16, "colors": 2, "sees": "line", "deal": "black=4,white=12"}
    assert "[too many to go through]" in str(deduce(**options, say="at least 1 black"))


def test_counted_deals_are_explained_as_far_as_the_players_are_alike():
    lines = explanation("P1", "muddy-children", players=200, say="P7 knows")
    assert lines[0].endswith("[too many to go through]")
    assert lines[-1] == "So I am clean."
    assert deduce(sees="A:B,C", say="A knows", method="list").explanations
    assert deduce(sees="A:B,C", say="A knows", method="count").explanations == []


def test_a_count_of_answers_among_many_is_explained_without_listing_deals():
    options = {"players": 200, "deal": "muddy=11,clean=189"}
    lines = explanation("P1", "muddy-children", say=["at most 0 know"] * 10, **options)
    assert sum("And so on" in line for line in lines) == 1
    assert lines[-1] == "So I am muddy."


def test_whoever_never_knows_says_why():
    found = deduce("wall", deal="black,black,white,white")
    never = [told for told in found.explanations if told.round is None]
    assert [told.player for told in never] == ["A", "D"]
    assert all("every later round will go the same way" in told.text for told in never)
    assert "A and D never know.\n    A reasons:" in str(found)
    stopped = deduce("wall", deal="black,black,white,white", rounds=1)
    assert [told.player for told in stopped.explanations] == ["B"]


def test_stamps_gets_its_whole_chain():
    lines = explanation("B", "stamps")
    assert not any("[" in line for line in lines)
    assert set(re.findall(r"at statement (\d)", " ".join(lines))) == set("1234")


def test_players_who_are_alike_are_said_once():
    report = str(deduce("muddy-children"))
    assert "A reasons (and likewise B and C):" in report
    assert "B reasons" not in report


def test_an_argument_is_cut_at_the_depth_asked_for():
    short, long = (explanation("B", "stamps", depth=depth) for depth in (1, 2))
    assert not any(line.startswith(" ") for line in short)
    assert any(line.endswith("[--depth 2 gives the cases]") for line in short)
    assert any(line.startswith("  If A saw ") for line in long)
    assert "--depth" in str(deduce("stamps", depth=1))
    with pytest.raises(InputError, match="depth of explanations: expected a whole number from 1"):
        deduce(depth=0)

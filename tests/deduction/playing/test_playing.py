"""The game in the terminal."""

import pytest
from plain_deduction import World

from hatsolver import InputError, deduce, play
from hatsolver.deduction.playing.prepared import PlayablePuzzle


def played(*moves, **options):
    lines, typed = [], iter([*moves, "quit"])
    result = play(ask=lambda prompt: next(typed), tell=lines.append, **options)
    return result, " ".join(lines)


@pytest.mark.parametrize(
    ("deal", "moves", "ending"),
    [
        ("black,white,white", "black", "deduction"),
        ("black,black,white", "black", "lucky guess"),
        ("black,black,white", "wait black", "deduction"),
        ("black,black,black", "wait black", "lucky guess"),
        ("black,black,black", "wait wait BLACK", "deduction"),
        ("white,black,black", "wait wait white", "deduction"),
        ("white,black,black", "black wait wait white", "second try"),
        ("white,black,black", "black black black black black", "missed"),
    ],
)
def test_the_ending_and_the_reasoning(deal, moves, ending):
    result, text = played(*moves.split(), deal=deal)
    hat = deal.split(",")[0]
    assert result.ending == ending
    assert f"Your hat is {hat}." in text
    assert f"So mine is {hat}." in text


def test_a_typing_error_costs_no_guess():
    result, text = played("blak", "", "purple", "wiat", "black", deal="black,white,white")
    assert (result.ending, result.guesses) == ("deduction", ["black"])
    assert "did you mean 'black'?" in text


def test_nothing_gives_away_your_hat_before_the_others_do():
    texts = [played("wait", deal=f"{hat},black,black")[1] for hat in ("black", "white")]
    assert texts[0] == texts[1]


def test_the_others_never_react_to_words_that_you_did_not_say():
    _, text = played("wait", "wait", "wait", deal="black,white,white")
    assert text.count("you say nothing") == 1
    assert "I know" not in text
    assert "time to guess" in text


def test_a_seed_fixes_the_deal_and_every_deal_comes_up():
    deals = [tuple(played(seed=seed)[0].deal) for seed in range(40)]
    assert len(set(deals)) == 7
    assert deals[:5] == [tuple(played(seed=seed)[0].deal) for seed in range(5)]


def test_you_get_the_seat_from_which_the_puzzle_can_be_solved():
    result, _ = played("black", puzzle="blind-third")
    assert (result.player, result.ending) == ("C", "deduction")
    assert played("green+red", puzzle="stamps")[0].ending == "deduction"


def test_a_seat_that_can_never_know_is_told_so():
    moves = ["wait"] * 5 + ["black"]
    result, text = played(*moves, puzzle="wall", player="d", deal="white,black,white,black")
    assert result.ending == "lucky guess"
    assert "I cannot tell: mine could be black or white" in text


@pytest.mark.parametrize("name", ["blind-third", "stamps", "muddy-story"])
def test_nothing_says_that_you_know_before_you_guess(name):
    result, text = played(puzzle=name)
    assert "everyone has heard" in text
    assert "I know" not in text
    assert "Only" not in text
    assert f"{result.player} knows" not in text


def test_a_story_does_not_tell_you_your_color(tmp_path):
    path = tmp_path / "told.toml"
    path.write_text(
        'players = 3\nsupply = {black = 3, white = 2}\nstory = ["A does not know", "B knows black"]'
    )
    result, text = played(puzzle=path, player="B")
    assert "I know" not in text
    assert played("black", puzzle=path, player="B")[0].ending == "deduction"
    assert 'B: "I know: black."' in played(puzzle=path, player="C")[1]
    assert result.deal[1] == "black"


def test_skipped_rounds_are_played_before_the_reasoning():
    result, text = played("wait", "muddy", puzzle="muddy-children", deal="muddy=4,clean=1")
    marks = [
        "Round 1:",
        "You are muddy.",
        "Had you waited",
        "Round 2:",
        "Round 3:",
        "The reasoning",
    ]
    assert sorted(marks, key=text.index) == marks
    assert "Round 4:" not in text
    assert result.ending == "lucky guess"
    assert "Had you waited" not in played("wait", "black", deal="black,black,white")[1]


def test_a_wrong_color_is_not_offered_again_and_a_forced_guess_is_not_praised():
    prompts, lines, typed = [], [], iter(["black", "black", "white"])
    result = play(
        deal="white,black,black",
        ask=lambda prompt: prompts.append(prompt) or next(typed),
        tell=lines.append,
    )
    assert (result.ending, result.guesses) == ("second try", ["black", "white"])
    assert ["black" in prompt for prompt in prompts] == [True, False, False]
    assert any(line.startswith("That was the only choice left.") for line in lines)


@pytest.mark.parametrize(
    ("statement", "spoken"),
    [
        ("at least 1 red", 'Queen: "At least one stamp is red."'),
        ("at most 2 red", 'Queen: "At most two stamps are red."'),
        ("exactly 2 red", 'Queen: "Exactly two stamps are red."'),
        ("nobody knows", 'Queen: "Nobody knows."'),
        ("B sees no red", 'B: "I see no red stamps."'),
        ("B sees red", 'B: "I see at least one red stamp."'),
        ("A does not know", 'You (A): "I do not know."'),
    ],
)
def test_each_announcement_has_a_speaker(tmp_path, statement, spoken):
    path = tmp_path / "said.toml"
    path.write_text(
        'players = 3\ncolors = ["red", "blue"]\nwears = "stamps"\nannouncer = "Queen"\n'
        f'story = ["{statement}"]'
    )
    assert f"1. {spoken}" in played(puzzle=path, player="A")[1]


def test_a_large_puzzle_is_refused(tmp_path):
    (tmp_path / "large.toml").write_text("players = 30\ncolors = 2")
    with pytest.raises(InputError, match="too large to play: it has 1,073,741,824 deals"):
        play(tmp_path / "large.toml")


@pytest.mark.parametrize("name", ["three-hats", "blind-third", "wall", "stamps", "ruling-out"])
def test_the_steps_cross_out_only_what_you_can_rule_out(name):
    found = deduce(name)
    puzzle, players = found.puzzle, list(found.puzzle.players)
    world = World.of(puzzle)
    for you, player in enumerate(players):
        playable = PlayablePuzzle(puzzle, you)
        for deal in playable.deals_to_play:
            prepared, hats = playable.prepare(deal), tuple(puzzle.named(deal))
            possible = list(map(tuple, found.remaining))
            first = world.play(hats, possible)[0][player]
            assert prepared.certain_after == (first and first - 1)
            for _ in range(first - 1 if first else len(possible)):
                heard = {d: [world.answer(p, d, possible) for p in players] for d in possible}
                possible = [d for d in possible if heard[d] == heard[hats]]
            crossed = [row for step in prepared.reasoning for row in step.crosses]
            left = [
                tuple(puzzle.named(d)) for n, d in enumerate(playable.deals) if n not in crossed
            ]
            assert left == [
                d for d in possible if world.view(player, d) == world.view(player, hats)
            ]
            assert len(set(crossed)) == len(crossed)

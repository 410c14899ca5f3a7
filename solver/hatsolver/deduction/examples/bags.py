"""Which bags always work?

Four players answer once each, in turn, and the team wins if somebody knows. A bag holds at most
four hats of each of three colors. Which are the largest bags that win on every deal?
"""

from itertools import combinations_with_replacement

from hatsolver.api.deduce import deduce

TITLE = "Which bags always work?"
PLAYERS = 4
COLORS = ("red", "green", "blue")
MOST_OF_A_COLOR = 4

Bag = tuple[int, ...]


def always_wins(bag: Bag) -> bool:
    supply = dict(zip(COLORS, bag, strict=True))
    found = deduce(
        players=PLAYERS, supply=supply, all_deals=True, in_turn=True, rounds=1, max_deals=0
    )
    return found.all_deals is not None and found.all_deals.someone_always_knows


def winning_bags() -> list[Bag]:
    bags = combinations_with_replacement(range(MOST_OF_A_COLOR + 1), len(COLORS))
    return [bag for bag in bags if sum(bag) >= PLAYERS and always_wins(bag)]


def largest(bags: list[Bag]) -> list[Bag]:
    most = max(map(sum, bags))
    return [bag for bag in bags if sum(bag) == most]


def report(bags: list[Bag]) -> str:
    best = largest(bags)
    return (
        f"{TITLE}\n{PLAYERS} players answer once each, in turn. A bag has up to {MOST_OF_A_COLOR} "
        f"hats of each of {len(COLORS)} colors.\n\n"
        f"With these bags somebody knows in every deal: {', '.join(map(str, bags))}.\n"
        f"The largest hold {sum(best[0])} hats: {' and '.join(map(str, best))}."
    )


if __name__ == "__main__":
    print(report(winning_bags()))

import numpy as np
from engine_tools import lost_deals

from hatsolver import Game
from hatsolver.methods.cores.book import Book
from hatsolver.methods.cores.obstacles import ObstacleFinder
from hatsolver.methods.symmetry.orbits import tables_of
from hatsolver.scheduling.queue import finish


def test_it_finds_an_obstacle_just_if_the_tables_lose():
    book, random, seen = Book(Game("K1,2", 2), (0,)), np.random.default_rng(0), set()
    quotient = book.trivial.quotient()
    for _ in range(20):
        values = quotient.values(quotient.random_guesses(random))
        strategy = book.strategy(tables_of(quotient, values))
        obstacles = finish(ObstacleFinder(book).left_open_by(strategy, 8))
        seen.add(loses := len(obstacles) > 0)
        assert loses == (lost_deals(strategy) > 0)
    assert seen == {False, True}

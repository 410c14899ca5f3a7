"""`census`: the hat numbers of small graphs that this project has found."""

from typing import TYPE_CHECKING, Any

from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.graphs.graph import SightGraph
from hatsolver.small_graphs.table import row_of, rows

if TYPE_CHECKING:
    import networkx as nx


def census(
    graph: "nx.Graph[Any] | SightGraph | str | Game | None" = None,
    *,
    proper: bool = False,
    vertices: int | None = None,
    number: int | None = None,
    open: bool = False,
    minimal: bool = False,
    oriented: bool = False,
) -> Any:
    """Look a graph up, or list graphs. This reads a table: nothing is searched or checked.

    Args:
        graph: A graph, as `Game` takes it, in any numbering. A `Game` lends its graph and its
            rules, and its colors are ignored.
        proper: Neighbors never wear the same color.
        vertices: List only the graphs of this size.
        number: List only those with this hat number; with `open`, those that may have it.
        open: List only those whose hat number is not settled.
        minimal: List only those from which no vertex or edge can go.
        oriented: List the tournaments, in which just one of any two players sees the other.

    Returns:
        For a graph, its `CensusRow`, or None if there is none. With no graph, a list of rows.

    Raises:
        InputError: The graph is malformed, or comes with an argument that is for lists.

    >>> census("W5").low, len(census(vertices=4, number=3))
    (4, 3)
    """
    if graph is not None:
        if vertices is not None or number is not None or open or minimal or oriented:
            raise InputError("give either a graph to look up, or what the listed graphs must have")
        game = graph if isinstance(graph, Game) else Game(graph, 1)
        return row_of(game.replace(proper=True) if proper else game)
    return [
        row
        for row in rows()
        if row.proper == proper
        and (row.oriented == oriented or not row.edges)
        and vertices in (None, row.vertices)
        and (number is None or (row.low <= number <= row.high and row.exact != open))
        and not (open and row.exact)
        and (row.minimal or not minimal)
    ]

"""Write the table of the graphs on 7 vertices, its summary and its certificates, from a store.

It only collects what rules and the store's answers give. docs/census.md has the searches.
"""

import argparse
import re

from census import CERTIFICATES, CSV, PAGE, publish, row_of, table, write_csv

from hatsolver import batch
from hatsolver.search.portfolio import SEARCHES

MOST_PROOF_BYTES = 5_800_000  # with the smaller graphs and the indexes, just under 40 MB
SUMMARY_HEADER = ["hat number", "graphs", "edges", "with both certificates shipped"]


def summary(rows):
    ends = {(row["low"], row["high"]) for row in rows}
    lines = []
    for low, high in sorted(ends):
        own = [row for row in rows if (row["low"], row["high"]) == (low, high)]
        edges = sorted(row["edges"] for row in own)
        lines.append(
            [
                str(low) if low == high else f"**{low} to {high}**",
                str(len(own)),
                " to ".join(map(str, sorted({edges[0], edges[-1]}))),
                str(sum(row["loss_included"] == "yes" for row in own)),
            ]
        )
    return "\n".join(table(SUMMARY_HEADER, lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    store = parser.parse_args().store
    outcomes = batch(atlas=7, number=True, certify=True, store=store, without=SEARCHES)
    numbers = [outcome.result for outcome in outcomes if outcome.game.size == 7]
    ends = [end for number in numbers for end in (number.low_result, number.high_result)]
    kept = publish(ends, CERTIFICATES.with_name("census-7"), MOST_PROOF_BYTES)
    rows = [row_of(number, kept) for number in numbers]
    write_csv(rows, CSV.with_stem("census-7"))
    old_summary = re.escape(f"| {' | '.join(SUMMARY_HEADER)} |") + r"(\n\|.*)*"
    PAGE.write_text(re.sub(old_summary, summary(rows), PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()

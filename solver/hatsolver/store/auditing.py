"""Check every result in a store, or in the JSON Lines of a batch, with no solver."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from hatmodels import fields
from hatmodels.answers.verdicts import Verdict, Verification
from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatmodels.graphs.graph import SightGraph
from hatmodels.words import counted, first_few, one_line
from hatsolver.answers.result import Audit
from hatsolver.answers.stops import Stopped
from hatsolver.files.lines import Line
from hatsolver.files.syntax import parse_json
from hatsolver.saving import graph6
from hatsolver.store.index import DamagedStoreError, Store, StoredResult
from hatsolver.store.isomorphism import Outline
from hatsolver.verifying.objects import is_error, verify_json

Checked = tuple[str, Verification | None]  # a place, and None if it claims nothing

_MOST_SHOWN = 20


def audit(findings: Iterable[Checked | Stopped]) -> Audit:
    """All in one. The last may say why the rest was not reached."""
    counts, ignored, trusted = Counter[bool | None](), Counter[str](), 0
    faults: dict[bool | None, list[str]] = {False: [], None: []}
    skipped, stopped, game = 0, None, None
    for finding in findings:
        if isinstance(finding, Stopped):
            stopped = finding.reason
        elif (checked := finding[1]) is None:
            skipped += 1
        else:
            game, trusted = checked.game, trusted + checked.trusted
            counts[checked.valid] += 1
            ignored.update(checked.ignored)
            if not checked.valid:
                faults[checked.valid].append(f"{finding[0]}{_in_brief(game)}: {checked.message}")
    verified, unchecked, rejected = counts[True], counts[None], counts[False]
    others = {
        f"{rejected:,} rejected": rejected,
        f"{unchecked:,} not checked": unchecked,
        f"{skipped:,} skipped (error or unknown)": skipped,
        f"and then {stopped}": stopped,
    }
    summary = [f"{counted(verified, 'result')} verified", *filter(others.get, others)]
    notes = [*faults[False], *faults[None]]
    if len(notes) > _MOST_SHOWN:
        notes[_MOST_SHOWN:] = [f"and {len(notes) - _MOST_SHOWN:,} more"]
    if ignored:
        names = [f"{quoted(name)} in {count:,}" for name, count in ignored.items()]
        notes.append(f"fields that were not checked: {first_few(names)}")
    return Audit(
        False if rejected else None if stopped or unchecked or not verified else True,
        "\n  ".join(map(one_line, [", ".join(summary), *notes])),
        game if counts.total() == 1 else None,
        verified=verified,
        unchecked=unchecked,
        rejected=rejected,
        skipped=skipped,
        trusted=trusted,
        ignored=tuple(ignored),
    )


def _in_brief(game: Game | None) -> str:
    if game is None or game.size > 12:
        return ""
    colors = ",".join(map(str, game.colors[: 1 if len(set(game.colors)) == 1 else None]))
    return f" ({graph6.encode(SightGraph(game.players, game.sees))} -q {colors})"


def in_store(folder: Path) -> Iterator[Checked]:
    """Each result must hold, and be filed under its own game, verdict and evidence."""
    try:
        with closing(Store(folder, create=False)) as store:
            for fault in store.faults():
                yield "the index", Verification(False, fault)
            for entry in store.entries():
                yield f"result {entry.number}", _verify_entry(entry, store.proofs)
    except DamagedStoreError as fault:
        yield "the index", Verification(False, str(fault))


def _verify_entry(entry: StoredResult, proofs: Path) -> Verification:
    try:
        data = parse_json(fields.text(entry.record, "its record"), "its record")
        checked = verify_json(data, proofs)
    except InputError as fault:
        return Verification(False, str(fault))
    game = checked.game
    filed = (game and Outline(game).key, data.get("verdict"), data.get("evidence"))
    if checked.valid is not False and filed != (entry.key, entry.verdict, entry.evidence):
        return Verification(False, "the index and the result disagree", game)
    if checked.valid is None and data.get("strategy") is data.get("refutation") is None:
        return Verification(False, "it has no certificate", game)
    return checked


def in_lines(lines: Iterable[Line], folder: Path, name: str) -> Iterator[Checked]:
    """An error or an unknown verdict is passed over, once it is seen to claim nothing else."""
    for number, line in lines:
        if line.strip():
            try:
                data = parse_json(line.rstrip(), name, number)
                checked = None if is_error(data) else verify_json(data, folder)
                if (
                    checked is not None
                    and checked.valid is None
                    and data.get("verdict") == Verdict.UNKNOWN
                ):
                    checked = None
            except InputError as fault:
                checked = Verification(False, str(fault))
            yield f"line {number}", checked

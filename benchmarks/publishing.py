"""Put the census's certificates into results/, as far as there is room."""

import hashlib
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from trimming import trimmed

from hatsolver.saving.results import from_json
from hatsolver.store.index import Store
from hatsolver.store.isomorphism import Outline


def proof_bytes(result):
    total = 0
    for proof in result.refutation.proofs() if result.refutation else ():
        with proof.open() as file:
            total += file.seek(0, 2)
    return total


def publish(results, folder, room):
    """Keep all strategies, and the refutations whose proofs fit. Returns the games kept.

    Those that a search found go first, the smallest first, since the others follow from them.
    """
    kept, smaller = set(), {}

    def trimmed_once(proof):
        with proof.open() as file:
            key = hashlib.file_digest(file, "sha256").hexdigest()
        smaller[key] = smaller.get(key) or trimmed(proof, Path(scratch, key))
        return smaller[key]

    with TemporaryDirectory() as scratch:
        with closing(Store(Path(scratch, "store"))) as store:
            for result in sorted(results, key=lambda own: (follows(own), proof_bytes(own))):
                if proof_bytes(result) > 4 * room:  # trimming would not save so much
                    continue
                if result.refutation:
                    result = replace(result, refutation=result.refutation.with_proofs(trimmed_once))
                if proof_bytes(result) <= room:
                    room -= proof_bytes(result)
                    store.keep(Outline(result.game), result, "search")
                    kept.add(result.game)
            if store.failure:
                raise store.failure
        shutil.rmtree(folder, ignore_errors=True)
        shutil.move(store.folder, folder)
    return kept


def follows(result):
    """Whether it is a loss with a long proof that another game's loss gave."""
    return result.method.startswith(("monotonicity", "leaves")) and proof_bytes(result) > 20_000


def copy_answers(shipped, folder):
    """Into the store in this folder, unless it has an answer of its own."""
    with (
        TemporaryDirectory() as scratch,
        closing(Store(folder)) as store,
        closing(Store(shutil.copytree(shipped, Path(scratch, "copy")))) as source,
    ):
        for entry in source.entries():
            result = from_json(entry.data(), source.proofs)
            outline = Outline(result.game)
            if all(own.key != outline.key for own in store.alike(outline)):
                store.keep(outline, result, "search")

"""Refutations as JSON, with their large proofs in files beside it."""

import base64
import shutil
from collections.abc import Callable
from io import BufferedReader
from pathlib import Path
from typing import Any, BinaryIO, cast

from hatmodels.answers.refutation import Proof, Step
from hatsolver.files.writing import is_stream, replacing

MAX_INLINE_BYTES = 1 << 18  # before compression; a larger proof stays in a file

ProofWriter = Callable[[Proof], dict[str, Any]]


def in_full(proof: Proof) -> dict[str, Any]:
    """The proof in the JSON itself, however large it is."""
    with proof.open() as file:
        return {"base64": base64.b64encode(file.read()).decode()}


def held(proof: Proof) -> dict[str, Any]:
    """For JSON that is read back within this process, and never printed."""
    return {"held": proof}


def beside(path: Path, like: Path | None = None) -> ProofWriter:
    """Large proofs go into files next to `path`, named by content so that none is overwritten.

    They get the permissions of the file that will name them: `like`, or else `path`.
    """

    def write(proof: Proof) -> dict[str, Any]:
        if not proof.large or is_stream(path):  # nothing can lie beside a pipe
            return in_full(proof)
        with proof.open() as source:
            name = name_by_content(path, source)
            # A link may lead to another folder, and the result can be read by either name.
            for folder in {path.parent.resolve(), path.resolve().parent}:
                source.seek(0)
                with replacing(folder / name, like or path) as target:
                    shutil.copyfileobj(source, target)
        return {"file": name}

    return write


def name_by_content(path: Path, proof: BinaryIO) -> str:
    """The name for a proof's file: the stem of `path`, and a hash of the proof."""
    import hashlib  # slow to load, and rarely needed

    stem = "".join(filter(str.isprintable, path.stem))[:50]
    digest = hashlib.file_digest(cast(BufferedReader, proof), "sha256")
    return f"{stem}.{digest.hexdigest()[:12]}.lrat.zst"


def refutation_to_json(step: Step, write_proof: ProofWriter) -> dict[str, Any]:
    """The steps as docs/formats.md has them. `write_proof` says where each proof goes."""
    data = {"step": step.name, **step.details}
    if step.parts:
        data["parts"] = [refutation_to_json(part, write_proof) for part in step.parts]
    if step.proof:
        data["proof"] = write_proof(step.proof)
    return data

"""Make a clausal proof smaller to ship: drop the lines that its contradiction does not rest on."""

import numpy as np
import zstandard

from hatmodels.answers.refutation import Proof
from hatsolver.check.clauses.lrat import read_lines, read_numbers
from hatsolver.saving.refutations import MAX_INLINE_BYTES

ADD = ord("a")


def trimmed(proof, path):
    """The needed lines, numbered afresh and compressed hard. A long proof is written to `path`."""
    lines = [(added, hints) for added, hints in read_lines(proof) if added is not None]
    first = first_added(proof)
    needed = np.zeros(first + len(lines), bool)
    needed[-1] = True
    for number in reversed(range(first, len(needed))):
        if needed[number]:
            needed[lines[number - first][1]] = True
    needed[:first] = True
    renumbered = np.cumsum(needed) - 1
    numbers = []
    for number in np.flatnonzero(needed)[first:]:
        added, hints = lines[number - first]
        literals = 2 * np.abs(added) + (added < 0)
        numbers += [[ADD, 2 * renumbered[number]], literals, [0], 2 * renumbered[hints], [0]]
    data = varints(np.concatenate(numbers))
    compressed = zstandard.ZstdCompressor(level=19).compress(data)
    if len(data) <= MAX_INLINE_BYTES:
        return Proof(compressed)
    path.write_bytes(compressed)
    return Proof(path)


def first_added(proof):
    """The number of the first clause that the proof adds. Deletions may come before it."""
    numbers, _ = next(read_numbers(proof))
    starts = np.append(0, np.flatnonzero(numbers[:-1] == 0) + 1)
    return int(numbers[starts[numbers[starts] == ADD][0] + 1]) >> 1


def varints(numbers):
    """Seven bits a byte, low bits first. A byte's top bit says that more follow."""
    rests = numbers.astype(np.uint32)[:, None] >> np.arange(0, 32, 7, dtype=np.uint32)
    used = (rests > 0) | (np.arange(rests.shape[1]) == 0)
    return (rests & 127 | (rests > 127) << 7).astype(np.uint8)[used].tobytes()

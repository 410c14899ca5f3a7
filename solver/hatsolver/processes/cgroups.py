"""The limits that Linux's control groups set, as Docker, Kubernetes, systemd and SLURM use them."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

# Version 2 has one hierarchy and the first names. Version 1 has one for each controller.
_PROCESSORS = (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"])
_MEMORY = (["memory.max"], ["memory.high"], ["memory.limit_in_bytes"])
_NO_LIMIT = 1 << 60  # version 1 writes a larger number for none


class Limits(NamedTuple):
    """Each is infinite if there is none."""

    processors: float
    memory: float


@cache
def limits(root: Path = Path("/")) -> Limits:
    """The tightest of this process's groups and of all the groups above them."""
    processors = memory = math.inf
    with suppress(OSError, ValueError):
        for folder in _folders(root):
            for quota, period in _numbers(folder, _PROCESSORS):
                processors = min(processors, quota / period)
            for (size,) in _numbers(folder, _MEMORY):
                memory = min(memory, size)
    return Limits(processors, memory)


def _folders(root: Path) -> Iterator[Path]:
    """A container may have only its own group mounted, as the top: missing folders do no harm."""
    for line in os.fsdecode((root / "proc/self/cgroup").read_bytes()).splitlines():
        _, controllers, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        yield from (root / "sys/fs/cgroup" / controllers / each for each in (group, *group.parents))


def _numbers(folder: Path, choices: tuple[list[str], ...]) -> Iterator[list[int]]:
    """The numbers in each set of files that is there and sets a limit, unlike "max" or -1."""
    for names in choices:
        with suppress(OSError, ValueError):
            numbers = [int(word) for name in names for word in (folder / name).read_bytes().split()]
            if numbers and all(0 < number < _NO_LIMIT for number in numbers):
                yield numbers

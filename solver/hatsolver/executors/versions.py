"""What tells one copy of hatsolver from another, on a cluster's machines or in a store."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

ADVICE = "Install the same on every machine, and restart the workers"


@cache
def of_hatsolver() -> str:
    """With a digest of the source, since two copies of the repository may share a number."""
    digest = hashlib.sha256()
    for package in ("hatmodels", "hatsolver"):
        for path in sorted(Path(str(files(package))).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('hatsolver')} (source {digest.hexdigest()[:8]})"

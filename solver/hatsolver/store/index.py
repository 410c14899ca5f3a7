"""A folder that keeps answers: index.sqlite, and the large proofs in proofs/.

Nothing that is read from it may be believed before it is checked.
"""

import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from threading import RLock
from typing import Any

from hatmodels import fields
from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import InputError
from hatsolver.answers.result import Result
from hatsolver.files.text import StrPath
from hatsolver.saving import results
from hatsolver.saving.refutations import beside
from hatsolver.store.disks import may_be_on_a_network
from hatsolver.store.isomorphism import Outline

FORMAT = 1
INDEX = "index.sqlite"

_APPLICATION_ID = int.from_bytes(b"hats")
_SECONDS_TO_WAIT = 60.0  # for another run's lock
_MOST_SOURCE_BYTES = 200_000
_SCHEMA = (
    """CREATE TABLE results (key TEXT PRIMARY KEY, shape TEXT NOT NULL, verdict TEXT NOT NULL,
       evidence TEXT NOT NULL, origin TEXT NOT NULL, record TEXT NOT NULL)""",
    "CREATE INDEX results_by_shape ON results (shape, origin)",
    "CREATE INDEX results_by_origin ON results (origin)",
    # Unused, but part of the format: an earlier release would call the store damaged without it.
    """CREATE TABLE unknowns (key TEXT PRIMARY KEY, longest REAL NOT NULL,
       time_limit REAL NOT NULL, reason TEXT)""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
# Scores, and what has been tried. An older store gets this table when it is first needed.
_NOTES = "CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, record TEXT NOT NULL)"
_ENTRIES = "SELECT rowid, key, verdict, evidence, record FROM results"

_log = logging.getLogger(__name__)


class Origin(StrEnum):
    """Where an answer came from. The index keeps these words."""

    SEARCH = "search"
    RULES = "rules"
    ISOMORPHISM = "twin"
    MONOTONICITY = "relative"


class DamagedStoreError(InputError):
    """SQLite cannot make sense of the index."""


@dataclass(frozen=True)
class StoredResult:
    number: int
    key: str
    verdict: str
    evidence: str
    record: object

    def data(self) -> dict[str, Any]:
        return _object(self.record)


def _object(record: object) -> dict[str, Any]:
    try:
        return dict(fields.mapping(json.loads(fields.text(record, "it")), "it"))
    except (ValueError, RecursionError):
        raise InputError("it is not a JSON object") from None


class Store:
    """Threads and processes may share one.

    A write that fails sets `failure` instead of raising, so that its answer can still be printed.
    A store that is read-only is consulted, and keeps nothing.
    """

    def __init__(self, folder: StrPath, *, create: bool = True) -> None:
        self.folder = Path(folder)
        self.proofs = self.folder / "proofs"
        self.failure: InputError | None = None
        self._lock = RLock()
        index = self.folder / INDEX
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"the store {folder} is a file; it must be a folder")
        if not create and not index.is_file():
            raise InputError(f"{folder} is not a store: it has no {INDEX}")
        with self._translated("open"):
            writable = all(os.access(each, os.W_OK) for each in (self.folder, index))
            self._keeps = create and (writable or not index.exists())
            if self._keeps:
                self.proofs.mkdir(parents=True, exist_ok=True)
            address = _address(index) + ("" if self._keeps or writable else _only_reading(index))
            self._database = sqlite3.connect(
                address, uri=True, timeout=0.2, isolation_level=None, check_same_thread=False
            )
            self._database.text_factory = lambda data: data.decode(errors="replace")
            try:
                if "vfs=" in address:
                    self._run("PRAGMA locking_mode = EXCLUSIVE")
                self._prepare(self._keeps)
            except BaseException:
                self._database.close()
                raise
        if create and not self._keeps:
            _log.warning("the store %s is read-only, so new answers are not kept", folder)

    def _prepare(self, create: bool) -> None:
        remote = create and may_be_on_a_network(self.folder)
        if create and self._is_blank():
            if not remote:
                self._run("PRAGMA journal_mode = WAL")
            self._run("BEGIN IMMEDIATE")
            for statement in _SCHEMA if self._is_blank() else ():  # another run may have won
                self._run(statement)
            self._run("COMMIT")
        if self._run("PRAGMA application_id") != [(_APPLICATION_ID,)]:
            raise InputError(f"{self.folder / INDEX} is not the index of a hatsolver store")
        ((version,),) = self._run("PRAGMA user_version")
        if version != FORMAT:
            raise InputError(
                f"the store {self.folder} has format {version}, and this release reads {FORMAT}"
            )
        if remote:  # a write-ahead log needs memory that all of its users share
            self._run("PRAGMA journal_mode = TRUNCATE")
            _log.warning(
                "the store %s may be on a network file system, so it is slower, "
                "and only one machine at a time should use it",
                self.folder,
            )

    def _is_blank(self) -> bool:
        return not self._run("SELECT 1 FROM sqlite_master LIMIT 1")

    def raise_failure(self) -> None:
        """For a long run, which should stop once its answers are no longer kept."""
        if self.failure:
            raise InputError(f"{self.failure}; once that is mended, the same command resumes")

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def alike(self, outline: Outline) -> list[StoredResult]:
        """The game's own entry first, and then those of games that may be isomorphic to it."""
        own = self._read(f"{_ENTRIES} WHERE key = ?", outline.key)
        others = self._read(
            f"{_ENTRIES} WHERE shape = ? AND origin != ? AND key != ? LIMIT 20",
            outline.shape,
            Origin.ISOMORPHISM,
            outline.key,
        )
        return [StoredResult(*row) for row in own + others]

    def latest_searched(self, most: int) -> Iterator[StoredResult]:
        query = "SELECT rowid FROM results WHERE origin = ? ORDER BY rowid DESC LIMIT ?"
        for (number,) in reversed(self._read(query, Origin.SEARCH, most)):
            small = f"{_ENTRIES} WHERE rowid = ? AND length(record) <= {_MOST_SOURCE_BYTES}"
            yield from (StoredResult(*row) for row in self._read(small, number))

    def entries(self) -> Iterator[StoredResult]:
        last = 0
        while rows := self._read(f"{_ENTRIES} WHERE rowid > ? ORDER BY rowid LIMIT 20", last):
            yield from (StoredResult(*row) for row in rows)
            last = rows[-1][0]

    def faults(self) -> list[str]:
        return [fault for (fault,) in self._read("PRAGMA integrity_check") if fault != "ok"]

    def keep(self, outline: Outline, result: Result, origin: Origin) -> None:
        """The proofs are on disk before the index names them.

        It replaces the game's entry, but never a certificate by a citation: one that fails its
        check may only lack its proofs, which can be copied back.
        """
        if not self._keeps:
            return
        with self._writing():
            data = results.to_json(result, beside(self.proofs / "proof", self.folder / INDEX))
            if "construction" in data.get("strategy", ()):
                data["strategy"] = {"construction": data["strategy"]["construction"]}
            record = json.dumps(data, separators=(",", ":"))
            row = (outline.key, outline.shape, data["verdict"], data["evidence"], origin, record)
            with self._lock:
                query = "SELECT verdict, evidence FROM results WHERE key = ?"
                is_weak = result.evidence is not Evidence.CERTIFICATE
                if is_weak and (result.verdict, "certificate") in self._run(query, [outline.key]):
                    return
                # Either survives a killed process. FULL survives a power cut too, but is slow.
                self._run(f"PRAGMA synchronous = {'FULL' if origin is Origin.SEARCH else 'NORMAL'}")
                self._run("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?)", row)

    def note(self, key: str) -> dict[str, Any] | None:
        """Raises InputError if it is malformed."""
        if not self._read("SELECT 1 FROM sqlite_master WHERE name = 'notes'"):
            return None
        rows = self._read("SELECT record FROM notes WHERE key = ?", key)
        return _object(rows[0][0]) if rows else None

    def keep_note(self, key: str, write: Callable[[], object]) -> None:
        """`write` gives its JSON, and may put proofs into their folder."""
        if self._keeps:
            with self._writing():
                self._run(_NOTES)
                self._run("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, json.dumps(write())))

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._translated("read"):
            return self._run(query, values)

    def _run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        """Waits for other runs here, since SQLite's own waiting is deaf to Ctrl-C."""
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while True:
            try:
                with self._lock:
                    return self._database.execute(statement, values).fetchall()
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._translated("write to"):
                yield
        except InputError as error:
            self.failure = self.failure or error

    @contextmanager
    def _translated(self, action: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if _code(error) in (
                sqlite3.SQLITE_CORRUPT,
                sqlite3.SQLITE_NOTADB,
                sqlite3.SQLITE_ERROR,
            ):
                raise DamagedStoreError(f"the store {self.folder} is damaged: {error}") from None
            raise InputError(f"cannot {action} the store {self.folder}: {error}") from None
        except OSError as error:
            raise InputError(f"cannot {action} the store {self.folder}: {error.strerror}") from None


def store_at(folder: StrPath | None) -> AbstractContextManager[Store | None]:
    return nullcontext() if folder is None else closing(Store(folder))


def _address(index: Path) -> str:
    """SQLite takes no host in a URI, so that of a Windows share must be part of the path."""
    uri = index.resolve().as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file:", "file://", 1)


def _only_reading(index: Path) -> str:
    """SQLite wants to write beside the index even to read it. These options keep it from that."""
    log, shared, journal = (Path(f"{index}-{end}").exists() for end in ("wal", "shm", "journal"))
    if log and not shared:  # with no locks, and as the sole user, it indexes the log in memory
        return f"?mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
    return "?mode=ro" if log or journal else "?immutable=1"


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF

"""Vectors on disk, under a hash of their text. Losing them costs only time, so no fault here is an error."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_CAPACITY = 200_000  # About 170 MB. The oldest go first.


class VectorCache:
    def __init__(self, folder: Path, capacity: int = _CAPACITY) -> None:
        self._path, self._capacity = folder / "vectors.sqlite", capacity

    def read(self, model: str, texts: Sequence[str]) -> dict[str, bytes]:
        found = {}
        with self._forgiving(), closing(sqlite3.connect(self._path)) as database:
            database.execute("BEGIN")  # One lock for all of them.
            for text in texts:
                rows = database.execute("SELECT vector, crc FROM vectors WHERE key = ?", (_key(model, text),))
                for vector, crc in rows:
                    if (
                        vector and zlib.crc32(vector) == crc
                    ):  # SQLite reads a page that is cut short as zeros.
                        found[text] = vector
        return found

    def write(self, model: str, vectors: Mapping[str, bytes]) -> None:
        rows = ((_key(model, text), zlib.crc32(vector), vector) for text, vector in vectors.items())
        with self._forgiving():
            self._path.parent.mkdir(exist_ok=True, parents=True)
            with closing(sqlite3.connect(self._path)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, crc INT, vector BLOB)")
                database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)
                database.execute(
                    "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?",
                    (self._capacity,),
                )

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        with suppress(OSError):
            try:
                yield
            except sqlite3.OperationalError:  # Absent, busy, read-only or full.
                pass
            except sqlite3.DatabaseError:  # Damaged.
                self._path.unlink()


def _key(model: str, text: str) -> bytes:
    return hashlib.blake2b(f"{model}\n{text}".encode(errors="surrogatepass"), digest_size=16).digest()

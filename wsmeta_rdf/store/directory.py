"""The knowledge base on disk: one writer, any number of readers, and writes that land whole.

A write goes into a hard-linked copy of the published store, and is published by replacing `current.json`.
"""

import json
import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import portalocker
import pyoxigraph as ox

from wsmeta_rdf.errors import StoreError
from wsmeta_rdf.files import write_whole
from wsmeta_rdf.store.kept import KeptFiles
from wsmeta_rdf.store.layout import FILES, GENERATIONS, POINTER, READERS, WRITER, is_knowledge_base
from wsmeta_rdf.store.store import Store

FORMAT_VERSION = 1
LOCK_WAIT_SECONDS = 600

_log = logging.getLogger("wsmeta")


class Directory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._files = KeptFiles(path / FILES)
        self._generations = path / GENERATIONS

    def read(self) -> Store:
        """Open the published state. It stays as it is, whatever is written, until the store is dropped."""
        while (published := self._published()) is not None:
            try:
                pin = (published / READERS).open()
                portalocker.lock(pin, portalocker.LOCK_SH)
                if (published / READERS).exists():
                    return Store(published / "store", self._files, pin=pin)
                pin.close()
            except (OSError, RuntimeError) as error:
                if published == self._published():
                    raise self._damaged(error) from None
            if published == self._published():
                raise self._damaged("its store is missing")
        raise StoreError(f"there is no knowledge base in {self.path}; start with `wsmeta ingest FOLDER`")

    @contextmanager
    def write(self) -> Iterator[Store]:
        """Yield a store whose changes are published if the block ends without an exception."""
        self._published()  # A newer format is refused before anything is touched.
        with self._lock():
            published = self._published()
            self._sweep(published)
            draft = self._generations / str(int(published.name) + 1 if published else 1)
            draft.mkdir(parents=True)
            store = None
            try:
                if published:
                    self._copy(published, draft)
                store = Store(draft / "store", self._files)
                yield store
                if store.changed:
                    self._publish(store, draft)
            finally:
                if store:
                    store.close()
                self._sweep(self._published())

    def _copy(self, published: Path, draft: Path) -> None:
        try:
            ox.Store.read_only(str(published / "store")).backup(draft / "store")
        except RuntimeError as error:
            raise self._damaged(error) from None

    def _publish(self, store: Store, draft: Path) -> None:
        needed = store.files_in_use()
        store.finish()
        (draft / READERS).touch()
        pointer = {"format": FORMAT_VERSION, "generation": int(draft.name)}
        write_whole(self.path / POINTER, json.dumps(pointer).encode())
        if self._sweep(draft):
            self._files.keep_only(needed)

    def _published(self) -> Path | None:
        try:
            pointer = json.loads((self.path / POINTER).read_bytes())
            if pointer["format"] > FORMAT_VERSION:
                raise StoreError(
                    f"{self.path} has format {pointer['format']}, and this wsmeta reads up to "
                    f"{FORMAT_VERSION}; upgrade wsmeta"
                )
            return self._generations / str(int(pointer["generation"]))
        except (FileNotFoundError, NotADirectoryError):
            # Only a first write that was cut short leaves a store without a pointer.
            if any(lock.parent.name != "1" for lock in self._generations.glob(f"*/{READERS}")):
                raise self._damaged(f"{POINTER} is missing") from None
            return None
        except (ValueError, LookupError, TypeError):
            raise self._damaged(f"{POINTER} is not readable") from None

    def _sweep(self, published: Path | None) -> bool:
        """Delete old generations and drafts. Return False if a reader still has one open."""
        if published and not published.is_dir():
            raise self._damaged("its store is missing")
        complete = True
        for generation in set(self._generations.glob("*")) - {published}:
            if not generation.name.isdigit():
                continue
            with (generation / READERS).open("a") as readers:
                if not _try_lock(readers):
                    complete = False
                    continue
                (generation / READERS).unlink()
            shutil.rmtree(generation, ignore_errors=True)
        return complete

    @contextmanager
    def _lock(self) -> Iterator[None]:
        taken = self.path.is_file() or (self.path.is_dir() and any(self.path.iterdir()))
        if taken and not is_knowledge_base(self.path):
            raise StoreError(f"{self.path} holds something else; give --kb a new or empty folder")
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / WRITER).open("a+") as lock:
            if not _try_lock(lock):
                holder = f"process {(self.path / WRITER).read_text() or '?'} is writing to {self.path}"
                _log.warning("%s; waiting for it", holder)
                deadline = time.monotonic() + LOCK_WAIT_SECONDS
                while not _try_lock(lock):
                    if time.monotonic() > deadline:
                        raise StoreError(f"{holder}; try again when it has finished")
                    time.sleep(0.05)
            lock.truncate(0)
            print(os.getpid(), end="", file=lock, flush=True)
            yield

    def _damaged(self, cause: object) -> StoreError:
        return StoreError(
            f"the knowledge base in {self.path} cannot be opened ({cause}); restore it from a copy"
        )


def _try_lock(file: IO[str]) -> bool:
    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.LockException:
        return False
    return True

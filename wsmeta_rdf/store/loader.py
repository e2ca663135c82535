"""Adding quads to Oxigraph in large batches, in the background while the next batch is made."""

import re
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

import pyoxigraph as ox

_BATCH_BYTES = 32 << 20  # Of N-Quads in one bulk load, which needs about six times as much memory.
_SMALL_BYTES = 64 << 10  # Below this a transaction is as quick, and leaves fewer files.
_FIRST_BYTES = 2 << 20  # Batches start small, so that a modest write also uses both threads, and then grow.
_AT_ONCE = 2
_BLANK_NODE = re.compile(rb"_:(?<![^ \n]_:)")  # Where a term can start.


class Loader:
    def __init__(self, store: ox.Store) -> None:
        self._store = store
        self._pending, self._batch = bytearray(), _FIRST_BYTES
        self._threads = ThreadPoolExecutor(_AT_ONCE)  # They start with the first large batch.
        self._running: deque[Future[None]] = deque()

    def add(self, quads: bytes) -> None:
        start = 0
        while start < len(quads):
            end = quads.find(b"\n", start + self._batch) + 1 or len(quads)
            self._pending += memoryview(quads)[start:end]
            start = end
            if len(self._pending) > self._batch:
                self._batch = min(2 * self._batch, _BATCH_BYTES)
                self._load()

    def wait(self) -> None:
        """Return when all that was added is in the store."""
        if self._pending:
            self._load()
        self._wait_for(0)

    def stop(self) -> None:
        self._threads.shutdown()

    def _load(self) -> None:
        quads, self._pending = bytes(self._pending), bytearray()
        # `bulk_load` would rename blank nodes. The other two hold the GIL while they wait for the store's
        # lock, so they must have the store to themselves.
        if len(quads) < _SMALL_BYTES or _BLANK_NODE.search(quads):
            self._wait_for(0)
            extend = self._store.extend if len(quads) < _SMALL_BYTES else self._store.bulk_extend
            extend(ox.parse(quads, ox.RdfFormat.N_QUADS))
        else:
            self._wait_for(_AT_ONCE - 1)
            self._running.append(self._threads.submit(self._store.bulk_load, quads, ox.RdfFormat.N_QUADS))

    def _wait_for(self, most: int) -> None:
        while len(self._running) > most:
            self._running.popleft().result()

"""Adding quads to Oxigraph in large batches, in the background while the next batch is made."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

import pyoxigraph as ox

_BATCH_BYTES = 32 << 20  # Of N-Quads in one bulk load, which needs about six times as much memory.
_SMALL_BYTES = 64 << 10  # Below this a transaction is as quick, and leaves fewer files.
_AT_ONCE = 2


class Loader:
    def __init__(self, store: ox.Store) -> None:
        self._store = store
        self._pending = bytearray()
        self._threads = ThreadPoolExecutor(_AT_ONCE)  # They start with the first large batch.
        self._running: deque[Future[None]] = deque()

    def add(self, quads: bytes) -> None:
        start = 0
        while start < len(quads):
            end = quads.find(b"\n", start + _BATCH_BYTES) + 1 or len(quads)
            self._pending += memoryview(quads)[start:end]
            start = end
            if len(self._pending) > _BATCH_BYTES:
                if len(self._running) == _AT_ONCE:
                    self._running.popleft().result()
                self._running.append(self._threads.submit(self._load, self._take()))

    def wait(self) -> None:
        """Return when all that was added is in the store."""
        if self._pending:
            self._load(self._take())
        while self._running:
            self._running.popleft().result()

    def stop(self) -> None:
        self._threads.shutdown()

    def _take(self) -> bytes:
        quads, self._pending = bytes(self._pending), bytearray()
        return quads

    def _load(self, quads: bytes) -> None:
        if len(quads) < _SMALL_BYTES:
            self._store.extend(ox.parse(quads, ox.RdfFormat.N_QUADS))
        elif b"_:" in quads:  # `bulk_load` would rename the blank nodes.
            self._store.bulk_extend(ox.parse(quads, ox.RdfFormat.N_QUADS))
        else:
            self._store.bulk_load(quads, ox.RdfFormat.N_QUADS)

"""Running independent jobs on every core."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_JOBS_PER_TASK = 8
_TASKS_AHEAD = 16  # For each worker. Bounds the results that wait in memory for a slow consumer.


def in_processes(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """Yield the results in order.

    loky starts clean processes without importing the caller's main module again, so a script needs no
    `__main__` guard, and nothing is forked from a process that has RocksDB's threads.
    """
    import loky

    workers = min(loky.cpu_count(), 8, len(jobs))
    if workers < 2:
        yield from map(work, jobs)
        return
    executor = loky.ProcessPoolExecutor(workers, initializer=_follow_the_parent)
    pending: deque[Future[list[Result]]] = deque()
    try:
        for start in range(0, len(jobs), _JOBS_PER_TASK):
            pending.append(executor.submit(_run, work, jobs[start : start + _JOBS_PER_TASK]))
            if len(pending) > _TASKS_AHEAD * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        executor.shutdown(kill_workers=bool(pending))


def _run(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    return list(map(work, jobs))


def _follow_the_parent() -> None:
    """Ignore Ctrl-C, and end when the parent does, even if it is killed."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, args=(os.getppid(),), daemon=True).start()

"""Timing a whole process, with its peak memory."""

import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

WSMETA = str(Path(sys.executable).with_name("wsmeta"))
_LONG_RUN = 10  # Seconds, after which a run is not repeated.


@dataclass(frozen=True)
class Outcome:
    seconds: float
    megabytes: int
    output: str


def run(command: list[str], timeout: float) -> Outcome | str:
    """Return the outcome, or why there is none. Exit code 3, done in part, counts as done."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        timer = threading.Timer(timeout, process.kill)
        timer.start()
        output = process.stdout.read() if process.stdout else ""
        timer.cancel()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode not in (0, 3):
        return f"not in {timeout:g} s" if seconds >= timeout else f"failed: {output.strip()[-80:]}"
    return Outcome(seconds, usage.ru_maxrss // 1024, output)


def best(command: list[str], timeout: float, runs: int) -> Outcome | str:
    outcomes = []
    for _ in range(runs):
        outcome = run(command, timeout)
        if isinstance(outcome, str) or outcome.seconds > _LONG_RUN:
            return outcome
        outcomes.append(outcome)
    return min(outcomes, key=lambda each: each.seconds)

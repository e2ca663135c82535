"""Timing a whole process, with its peak memory."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

WSMETA = str(Path(sys.executable).with_name("wsmeta"))
# A child inherits its parent's peak memory, so a small process stands between us and the command.
_LAUNCHER = """
import os, signal, sys, time
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ)
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.setitimer(signal.ITIMER_REAL, float(sys.argv[1]))
_, status, usage = os.wait4(child, 0)
print("\\n", os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""
_LONG_RUN = 10  # Seconds, after which a run is not repeated.


@dataclass(frozen=True)
class Outcome:
    seconds: float
    megabytes: int
    output: str


def run(command: list[str], timeout: float) -> Outcome | str:
    """Return the outcome, or why there is none. Exit code 3, done in part, counts as done."""
    launched = [sys.executable, "-c", _LAUNCHER, str(timeout), *command]
    *lines, last = subprocess.run(
        launched, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ).stdout.splitlines()
    code, seconds, kilobytes = map(float, last.split())
    output = "\n".join(lines).strip()
    if code not in (0, 3):
        return f"not in {timeout:g} s" if seconds >= timeout else f"failed: {output[-80:]}"
    return Outcome(seconds, int(kilobytes) // 1024, output)


def best(command: list[str], timeout: float, runs: int) -> Outcome | str:
    outcomes = []
    for _ in range(runs):
        outcome = run(command, timeout)
        if isinstance(outcome, str) or outcome.seconds > _LONG_RUN:
            return outcome
        outcomes.append(outcome)
    return min(outcomes, key=lambda each: each.seconds)

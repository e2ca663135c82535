"""OWL 2 RL beside owlrl, reasonable and sparq-rdf.

    python -m benchmarks.reason [--peers PYTHON] [--inputs 10k 100k 1M 10M anatomy] [--timeout S] [--runs N]

PYTHON is the interpreter of an environment with `reasonable` and `sparq-rdf`; an absent peer is skipped.
Every engine reads the same N-Triples file, in a process of its own. "In process" is from reading the file
to the verdict, without imports. For wsmeta the whole process is the command `wsmeta reason FILE`, which also
looks for unsatisfiable classes. The engines count different triples as conclusions.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from benchmarks.data import dataset
from wsmeta_rdf.syntax.rdf import parse_rdf

_IMPORTS = """
from pathlib import Path
import wsmeta_rdf.reason.verbatim
from wsmeta_rdf.reason.closure import Sources
def close(engine):
    sources = Sources()
    assert sources.add_verbatim('input', Path(path))
    return sources.close(engine)
"""
_OURS = "closure = close({!r}); found = closure.count(); closure.inconsistencies"
_COMPARE = """
ours, theirs = (set(close(engine).conclusions().splitlines()) for engine in ('numpy', 'owlrl'))
found = len(ours ^ theirs)
"""
# Name: (imports, work). None of them follows owl:imports.
ENGINES = {
    "wsmeta": (_IMPORTS, _OURS.format("numpy")),
    "owlrl": (_IMPORTS + "import wsmeta_rdf.reason.reference", _OURS.format("owlrl")),
    "reasonable": (
        "import reasonable, rdflib",
        "engine = reasonable.PyReasoner(); engine.load_file(path + '.n3'); found = len(engine.reason())",
    ),
    "sparq-rdf": (
        "import sparq",
        "graph = sparq.Graph.load(path); found = graph.reason('owl'); graph.inconsistencies()",
    ),
}
INPUTS = ("10k", "100k", "1M", "10M", "anatomy")
_LONG_RUN = 10  # Seconds, after which a run is not repeated.


@dataclass(frozen=True)
class Outcome:
    seconds: float
    megabytes: int
    output: str


def _ontology(path: Path) -> bytes:
    return parse_rdf(path.read_bytes(), f"http://example.org/{path.name}").triples


def _blocks(name: str) -> Iterator[bytes]:
    if name == "anatomy":
        yield from map(_ontology, sorted(dataset("anatomy").glob("*.owl")))
        return
    yield _ontology(dataset("lubm") / "univ-bench.ttl")
    universities = sorted(dataset("lubm").glob("data/*.nt"))
    for copy in range(10 if name == "10M" else 1):
        for path in universities if name.endswith("M") else universities[:1]:
            with path.open("rb") as lines:
                for line in islice(lines, 10_000 if name == "10k" else None):
                    yield re.sub(rb"University(?=\d)", b"University%dx" % copy, line) if copy else line


def _script(imports: str, work: str) -> str:
    return (
        f"import sys, time\n{imports}\npath = sys.argv[1]\nstart = time.perf_counter()\n{work}\n"
        "print(time.perf_counter() - start, found)"
    )


def _run(command: list[str], timeout: float) -> Outcome | str:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        timer = threading.Timer(timeout, process.kill)
        timer.start()
        output = process.stdout.read() if process.stdout else ""
        timer.cancel()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode:
        return f"not in {timeout:g} s" if seconds >= timeout else f"failed: {output.strip()[-80:]}"
    return Outcome(seconds, usage.ru_maxrss // 1024, output)


def _best(command: list[str], timeout: float, runs: int) -> Outcome | str:
    outcomes = []
    for _ in range(runs):
        outcome = _run(command, timeout)
        if isinstance(outcome, str) or outcome.seconds > _LONG_RUN:
            return outcome
        outcomes.append(outcome)
    return min(outcomes, key=lambda each: each.seconds)


def _row(engine: str, python: str, path: Path, timeout: float, runs: int) -> tuple[bool, str]:
    inner = whole = _best([python, "-c", _script(*ENGINES[engine]), str(path)], timeout, runs)
    if isinstance(inner, str):
        return False, inner
    if engine == "wsmeta":
        whole = _best([str(Path(python).with_name("wsmeta")), "reason", str(path)], timeout, runs)
    seconds, found = inner.output.split()[-2:]
    process = f"  {whole}" if isinstance(whole, str) else f"{whole.seconds:12.2f}{whole.megabytes:9}"
    return True, f"{int(found):12,}{float(seconds):14.3f}{process}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peers", default=sys.executable)
    parser.add_argument("--inputs", nargs="+", choices=INPUTS, default=INPUTS)
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    pythons = {}
    for engine, (imports, _) in ENGINES.items():
        python = sys.executable if engine in ("wsmeta", "owlrl") else options.peers
        if isinstance(_run([python, "-c", imports], options.timeout), str):
            print(f"{engine} is not installed: skipped")
        else:
            pythons[engine] = python
    print(f"{'input':9}{'engine':12}{'conclusions':>12}{'in process s':>14}{'process s':>12}{'peak MB':>9}")
    given_up: set[str] = set()
    for name in sorted(options.inputs, key=INPUTS.index):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "input.nt")
            with path.open("wb") as file:
                file.writelines(_blocks(name))
            Path(f"{path}.n3").symlink_to(path)  # The name under which reasonable reads N-Triples.
            for engine, python in pythons.items():
                row = "failed on a smaller input"
                if name == "anatomy" or engine not in given_up:
                    finished, row = _row(engine, python, path, options.timeout, options.runs)
                    given_up |= set() if finished else {engine}
                print(f"{name:9}{engine:12}{row}", flush=True)
            if name == "10k":
                check = _run([sys.executable, "-c", _script(_IMPORTS, _COMPARE), str(path)], options.timeout)
                differing = check if isinstance(check, str) else check.output.split()[-1]
                print(f"{name:9}conclusions that only one of wsmeta and owlrl draws: {differing}")


if __name__ == "__main__":
    main()

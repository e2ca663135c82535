"""OWL 2 RL beside owlrl, reasonable and sparq-rdf.

    python -m benchmarks.reason [--peers PYTHON] [--inputs 10k 100k 1M 10M anatomy] [--timeout S] [--runs N]

PYTHON is the interpreter of an environment with `reasonable` and `sparq-rdf`; an absent peer is skipped.
Every engine reads the same N-Triples file, in a process of its own. "In process" is from reading the file
to the verdict, without imports. For wsmeta the whole process is the command `wsmeta reason FILE`, which also
looks for unsatisfiable classes. The engines count different triples as conclusions.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.data import dataset
from benchmarks.process import WSMETA, best, run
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


def _row(engine: str, python: str, path: Path, timeout: float, runs: int) -> tuple[bool, str]:
    inner = whole = best([python, "-c", _script(*ENGINES[engine]), str(path)], timeout, runs)
    if isinstance(inner, str):
        return False, inner
    if engine == "wsmeta":
        whole = best([WSMETA, "reason", str(path)], timeout, runs)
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
        if isinstance(run([python, "-c", imports], options.timeout), str):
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
                check = run([sys.executable, "-c", _script(_IMPORTS, _COMPARE), str(path)], options.timeout)
                differing = check if isinstance(check, str) else check.output.split()[-1]
                print(f"{name:9}conclusions that only one of wsmeta and owlrl draws: {differing}")


if __name__ == "__main__":
    main()

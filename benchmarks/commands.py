"""The main job and its parts, as whole processes and through Python.

    python -m benchmarks.commands [start] [ingest] [annotate] [shares] [relearn]

Compile the bytecode first (`python -m compileall wsmeta_rdf`), and let the encoder be downloaded.
"""

import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import pyoxigraph as ox

from benchmarks.data import dataset
from benchmarks.process import WSMETA, Outcome, best, run
from wsmeta_rdf import KnowledgeBase
from wsmeta_rdf.store.directory import Directory
from wsmeta_rdf.workspace import validation

_TIMEOUT = 900
_BARE_LOAD = """
import sys, pyoxigraph as ox
store = ox.Store(sys.argv[2])
store.bulk_load(path=sys.argv[1], format=ox.RdfFormat.N_QUADS)
store.flush()
"""


def _show(what: str, outcome: Outcome | str) -> None:
    figures = outcome if isinstance(outcome, str) else f"{outcome.seconds:8.2f} s{outcome.megabytes:7} MB"
    print(f"{what:62}{figures}", flush=True)


def _wsmeta(folder: Path, what: str, *arguments: object, runs: int = 1) -> None:
    _show(what, best([WSMETA, "--kb", str(folder / "kb"), *map(str, arguments)], _TIMEOUT, runs))


def _sample(folder: Path, files: list[Path]) -> Path:
    for file in files:
        (folder / "in" / file.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder / "in" / file.parent.name)
    return folder / "in"


def _wild() -> list[Path]:
    files = sorted(dataset("wsdl-wild").glob("*/*"))
    random.Random(0).shuffle(files)
    return files


def start(folder: Path) -> None:
    _wsmeta(folder, "--help", "--help", runs=10)
    _wsmeta(
        folder,
        "annotate kb/sources",
        "annotate",
        Path(__file__).parents[1] / "kb/sources",
        "-o",
        folder / "o.ttl",
    )


def ingest(folder: Path) -> None:
    """Memory is that of the largest process; each worker has its own."""
    for name in ("wsdl-wild", "formasaurus/pages", "anatomy"):
        place, (data, _, part) = folder / name, name.partition("/")
        place.mkdir(parents=True)
        _wsmeta(place, f"ingest {name}", "ingest", dataset(data) / part)
        store = Directory(place / "kb").read()
        store.oxigraph.dump(place / "all.nq", ox.RdfFormat.N_QUADS)
        bare = run([sys.executable, "-c", _BARE_LOAD, str(place / "all.nq"), str(place / "bare")], _TIMEOUT)
        _show(f"  a bare bulk load of its {len(store.oxigraph):,} triples", bare)
        _wsmeta(place, "  ingest again", "ingest", dataset(data) / part)
        shutil.rmtree(place)


def annotate(folder: Path) -> None:
    small = [*dataset("wsdl-wild").glob("webservicex/*"), *sorted(dataset("tel8").glob("pages/*"))[:20]]
    for name, files in (("webservicex and 20 tel8 pages", small), ("wsdl-wild", _wild())):
        place = folder / name
        _wsmeta(place, f"annotate {name}", "annotate", _sample(place, files), "-o", place / "out.ttl")
        _wsmeta(place, "  status", "status", runs=3)
        query = "SELECT * { ?service a wsmeta:Service ; wsmeta:name ?name } LIMIT 100"
        _wsmeta(place, "  a simple query", "query", query, runs=3)


def shares(folder: Path) -> None:
    """The share of `annotate` on 1,000 files that goes to reasoning and validation."""
    spent, validate = [], validation.validate_owls

    def timed(triples: bytes) -> validation.Validated:
        began = time.perf_counter()
        validated = validate(triples)
        spent.append(time.perf_counter() - began)
        return validated

    files, began = _sample(folder, _wild()[:1000]), time.perf_counter()
    with mock.patch.object(validation, "validate_owls", timed):
        done = KnowledgeBase(folder / "kb").annotate(files, folder / "out.ttl")
    whole = time.perf_counter() - began
    print(
        f"annotate {dict(done.exported.counts)}: {whole:.1f} s, {sum(spent) / whole:.0%} reasoning and validation"
    )


def relearn(folder: Path) -> None:
    """Learning again after ten new labels, with 300 services of about 5,000 parameters and 200 labels."""
    files = [file for file in _wild() if 4_000 < file.stat().st_size < 20_000][:300]
    kb = KnowledgeBase(folder / "kb")
    kb.ingest(_sample(folder, files))
    kb.learn()
    for count in (200, 10):
        kb.label({row.iri: row.suggestion or "other" for row in kb.review(count)})
        status = kb.status()
        what = f"{status.services} services, {status.inputs + status.outputs:,} parameters, {status.labels} labels"
        _wsmeta(folder, f"learn: {what}", "learn")
    _wsmeta(folder, "  review", "review", runs=3)


PARTS: dict[str, Callable[[Path], None]] = {
    part.__name__: part for part in (start, ingest, annotate, shares, relearn)
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[chosen](Path(scratch))

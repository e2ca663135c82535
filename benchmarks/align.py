"""Alignment quality on four OAEI tracks: `python -m benchmarks.align [--method omap] [--tasks] [TRACK...]`.

The relation must agree, and only terms that the two ontologies define count. "benchmark" leaves out test
102, whose reference is empty. "humanities" is the mean of its tasks; the others sum their tasks' counts.
"""

import argparse
import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lxml import etree

from benchmarks.data import dataset
from wsmeta_rdf.align.methods import METHODS, align
from wsmeta_rdf.evaluate.alignment import (
    AlignmentScore,
    Figures,
    macro_average,
    micro_average,
    score_alignment,
)
from wsmeta_rdf.model.matches import Claim, Wishes
from wsmeta_rdf.model.namespaces import OBO_IN_OWL, RDF
from wsmeta_rdf.model.ontologies import Ontology
from wsmeta_rdf.store.ontologies import read_ontology
from wsmeta_rdf.syntax.rdf import parse_rdf

TRACKS = ("anatomy", "conference", "benchmark", "humanities")
# The scoring rules drop cells about these.
_FOREIGN = (OBO_IN_OWL, "http://www.w3.org/", "http://xmlns.com/foaf/", "http://purl.org/dc/")


@dataclass(frozen=True)
class Task:
    name: str
    source: Ontology
    target: Ontology
    reference: frozenset[Claim]


@cache
def _ontology(path: Path, base: str) -> Ontology:
    return read_ontology(parse_rdf(path.read_bytes(), base).triples)


def _cells(path: Path) -> Iterator[Claim]:
    """Many references are not valid RDF/XML, so they are read as XML."""
    for cell in etree.parse(path).iter("{*}Cell"):
        one, other = (cell.find(f"{{*}}entity{side}").get(f"{{{RDF}}}resource") for side in (1, 2))
        yield one, cell.findtext("{*}relation").strip(), other


def tasks(track: str, only: str = "") -> Iterator[Task]:
    folder = dataset(track)
    for row in csv.DictReader((folder / "tasks.tsv").read_text("utf-8").splitlines(), delimiter="\t"):
        if only not in ("", row["task"]):
            continue
        cells = [cell for cell in _cells(folder / row["reference"]) if track == "benchmark" or cell[1] == "="]
        cells = [cell for cell in cells if not (cell[0].startswith(_FOREIGN) or cell[2].startswith(_FOREIGN))]
        if cells:
            # A file with no base of its own has the address by which the reference knows it.
            bases = (
                cells[0][side].partition("#")[0] if "#" in cells[0][side] else "urn:file" for side in (0, 2)
            )
            source, target = map(_ontology, (folder / row["source"], folder / row["target"]), bases)
            yield Task(row["task"], source, target, frozenset(cells))


def score(task: Task, method: str = "default", wishes: Wishes = Wishes()) -> AlignmentScore:  # noqa: B008
    found = align(task.source, task.target, method, wishes)
    return score_alignment((match.claim for match in found if match.selected), task.reference)


def summary(track: str, scores: Mapping[str, AlignmentScore]) -> dict[str, Figures]:
    """Return the figures of the whole track, then those of the benchmark's groups."""
    rows = {track: (macro_average if track == "humanities" else micro_average)(scores.values())}
    if track == "benchmark":
        groups = {"1xx": (100, 199), "2xx": (200, 299), "248-266": (248, 266), "3xx": (300, 399)}
        for group, (first, last) in groups.items():
            members = (each for name, each in scores.items() if first <= int(name) <= last)
            rows[f"{track} {group}"] = micro_average(members)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", nargs="*", default=TRACKS, metavar="TRACK")
    parser.add_argument("--method", choices=METHODS, default="default")
    parser.add_argument("--tasks", action="store_true", help="also give a row to each task")
    options = parser.parse_args()
    print("| Track | Precision | Recall | F1 |\n|---|--:|--:|--:|")
    for track in options.tracks:
        scores = {task.name: score(task, options.method) for task in tasks(track)}
        rows = summary(track, scores)
        if options.tasks:
            rows |= {f"{track} {name}": micro_average([each]) for name, each in scores.items()}
        for name, each in rows.items():
            print(f"| {name} | {each.precision:.3f} | {each.recall:.3f} | {each.f1:.3f} |", flush=True)


if __name__ == "__main__":
    main()

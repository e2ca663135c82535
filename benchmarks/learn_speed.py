"""Speed of the default method: `python -m benchmarks.learn_speed [PYTHON]`.

PYTHON is an interpreter with `formasaurus` and `scikit-learn==1.7.*`. Both sides train on the labelled forms
of the formasaurus set, already parsed, and then classify all its pages from bytes. No socket is opened.
"""

import json
import pickle
import random
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import process
from benchmarks.data import dataset
from benchmarks.formasaurus_peer import refuse
from benchmarks.labelled import SETS, lifted, starters
from wsmeta_rdf import Classifier
from wsmeta_rdf.errors import InputError
from wsmeta_rdf.learn.methods import save_model, train
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue, Service, merge
from wsmeta_rdf.workspace.model_files import pack_model

_LABELS = 400
_RELEARN = """
import pickle, sys, time
catalogue, labels, vocabularies = pickle.load(open(sys.argv[1], "rb"))
start = time.perf_counter()
from wsmeta_rdf.learn.methods import train
train("default", catalogue, labels, vocabularies).predict(catalogue, labels)
print(time.perf_counter() - start)
"""


def pages(scratch: Path) -> dict[str, float]:
    folder, data = dataset("formasaurus"), SETS["formasaurus"]()
    start = time.perf_counter()
    model = train("default", data.catalogue(set(data.groups)), data.all_labels, data.vocabularies)
    training = time.perf_counter() - start
    (scratch / "model").write_bytes(pack_model(*save_model(model)))
    classifier = Classifier(scratch / "model", encoder="none")
    files = {path.name: path.read_bytes() for path in sorted((folder / "pages").iterdir())}
    start = time.perf_counter()
    for name, page in files.items():
        classifier.classify(page, name)
    singly = time.perf_counter()
    model.predict(merge(lifted(folder, f"pages/{name}") for name in files), {})
    rates = {"pages": len(files) / (singly - start), "bulk": len(files) / (time.perf_counter() - singly)}
    return {"forms": len(data.labels[Level.DOMAIN]), "training": training} | rates


def wild_services() -> list[Service]:
    folder, found = dataset("wsdl-wild"), []
    for path in sorted(folder.glob("*/*")):
        try:
            found += lifted(folder, path.relative_to(folder).as_posix()).services
        except InputError:
            continue
    return found


def parameters(service: Service) -> list[str]:
    return [parameter.iri for operation in service.operations for parameter in operation.parameters]


def relearning(services: list[Service], scratch: Path) -> str:
    """Time a new process that trains and predicts. The labels are random: only their number matters."""
    chance, catalogue = random.Random(0), Catalogue(tuple(services))
    items = sorted({iri for service in services for iri in parameters(service)})
    concepts = sorted(starters()[Level.DATATYPE])
    labels = {item: chance.choice(concepts) for item in chance.sample(items, _LABELS)}
    (scratch / "task").write_bytes(pickle.dumps((catalogue, labels, starters())))
    outcome = process.best([sys.executable, "-c", _RELEARN, str(scratch / "task")], 300, 3)
    title = f"{len(services):,} services, {len(items):,} parameters, {_LABELS} labels"
    if isinstance(outcome, str):
        return f"| {title} | {outcome} | |"
    return f"| {title} | {float(outcome.output):.1f} s | |"


def main() -> None:
    socket.socket.connect = socket.getaddrinfo = refuse
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = pages(Path(folder)), {}
        if len(sys.argv) > 1:
            peer = [
                sys.argv[1],
                str(Path(__file__).with_name("formasaurus_peer.py")),
                str(dataset("formasaurus")),
            ]
            theirs = json.loads(subprocess.check_output(peer))
        print("| Measure | wsmeta | Formasaurus |\n|---|--:|--:|")
        for title, key, form in (
            ("Labelled forms", "forms", "{:,}"),
            ("Training", "training", "{:.1f} s"),
            ("Pages a second, one to a call", "pages", "{:.0f}"),
            ("Pages a second, all in one call", "bulk", "{:.0f}"),
        ):
            cells = (form.format(side[key]) if key in side else "" for side in (ours, theirs))
            print(f"| {title} | {' | '.join(cells)} |", flush=True)
        services = wild_services()
        modest = [service for service in services if 8 <= len(parameters(service)) <= 36][:300]
        for chosen in modest, services:
            print(relearning(chosen, Path(folder)), flush=True)


if __name__ == "__main__":
    main()

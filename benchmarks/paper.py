"""The experiments of Heß and Kushmerick on the public sets: `python -m benchmarks.paper [forms|services]`.

Five folds, grouped by site, provider or near-duplicate. Services are scored by accuracy.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from statistics import fmean
from unittest.mock import patch

from pyoxigraph import NamedNode, RdfFormat, parse

from benchmarks.data import dataset
from benchmarks.labelled import SETS, Labelled, lifted, table_rows
from wsmeta_rdf.evaluate.cross_validation import Evaluation, cross_validate
from wsmeta_rdf.learn.bags import bag
from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.model.items import Catalogue
from wsmeta_rdf.model.namespaces import RDFS
from wsmeta_rdf.syntax.rdf import parse_rdf

FOLDS = 5
LEARNERS = "naive-bayes", "svm", "hyperpipes"
WSDL_ONLY = "B+C+D", "B", "C+D", "B/C+D", "B/C/D"
WITH_DESCRIPTIONS = "A+B+C+D", "A", "A/B+C+D", "A/B/C+D", "A:2/B/C+D"
MIXED = "naive-bayes(A)/svm(B+C+D)", "svm(A)/naive-bayes(B+C+D)"
CO_TRAINED = "naive-bayes(A/B+C+D)", "svm(A/B+C+D)"
LABELLED_SHARE = 0.2
DRAWS = 3


def wsdl_4cat() -> Labelled:
    folder, found = dataset("wsdl-4cat"), Labelled()
    for row in table_rows(folder / "labels.tsv"):
        found.add_service(lifted(folder, row["file"]).services[0], row)
    return found


def like_forms(data: Labelled) -> Labelled:
    """Give the datatypes of sws-tc the named superclasses that its ontologies assert.

    Each of its services has one operation, so the service's category serves as the operation's domain.
    """
    categories = data.labels[Level.CATEGORY]
    data.labels[Level.DOMAIN] = {op.iri: categories[s.iri] for s in data.services for op in s.operations}
    data.vocabularies[Level.DOMAIN] = data.vocabularies[Level.CATEGORY]
    parents = defaultdict(set)
    for path in sorted((dataset("sws-tc") / "ontology").glob("*.owl")):
        triples = parse_rdf(path.read_bytes(), f"http://127.0.0.1:8000/ontology/{path.name}").triples
        for child, predicate, parent, _ in parse(triples, RdfFormat.N_TRIPLES):
            named = isinstance(child, NamedNode) and isinstance(parent, NamedNode)
            if named and predicate.value == RDFS + "subClassOf":
                parents[child.value].add(parent.value)
    known = data.vocabularies[Level.DATATYPE]
    for iri, above in parents.items():
        known[iri] = replace(known.get(iri, Concept(iri, iri, deprecated=True)), parents=tuple(sorted(above)))
    return data


def evaluated(
    data: Labelled, method: str, levels: Iterable[Level], share: float = 1, seed: int = 0
) -> tuple[Evaluation, ...]:
    """With a `share` below 1, the other training items stay in the catalogue without their labels."""
    labels = {item: concept for level in levels for item, concept in data.labels.get(level, {}).items()}
    vocabularies = {level: data.vocabularies[level] for level in levels if level in data.vocabularies}

    def fit(catalogue: Catalogue, given: Mapping[str, str]):
        kept = random.Random(seed).sample(sorted(given.items()), round(share * len(given)))
        return train(method, catalogue, dict(kept), vocabularies)

    catalogue, curve = data.catalogue(set(data.groups)), method == "bayes-net"
    return cross_validate(catalogue, labels, vocabularies, data.groups, fit, FOLDS, curve=curve)


def line(*cells: object) -> str:
    texts = (
        "-" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells
    )
    return "| " + " | ".join(texts) + " |"


def head(texts: list[str], figures: Iterable[str]) -> str:
    figures = list(figures)
    return f"\n{line(*texts, *figures)}\n|{'---|' * len(texts)}{'--:|' * len(figures)}"


def forms() -> Iterator[str]:
    sets = {name: SETS[name]() for name in ("formasaurus", "tel8")} | {"sws-tc": like_forms(SETS["sws-tc"]())}
    yield head(["Set", "Level", "Method"], ["Micro F1", "Macro F1", "Top 2", "Top 3", "Top 5", "Distance"])
    curves = []
    for name, data in sets.items():
        methods = "bag-of-terms", "bayes-net"
        found = [e for method in methods for e in evaluated(data, method, [Level.DOMAIN, Level.DATATYPE])]
        for e in sorted(found, key=lambda e: e.level, reverse=True):
            yield line(name, e.level, e.method, e.micro_f1, e.macro_f1, *e.top[1:3], e.top[4], e.distance)
            curves += [line(name, e.level, f"{p.share:.0%}", p.micro_f1, p.macro_f1) for p in e.curve]
    yield head(["Set", "Level"], ["Other level given", "Micro F1", "Macro F1"])
    yield from curves


def services() -> Iterator[str]:
    sets = {"sws-tc": SETS["sws-tc"](), "apis-guru": SETS["apis-guru"](), "wsdl-4cat": wsdl_4cat()}
    # Every method and fold reads the same bags, and counting them would be most of the work: count each
    # once, and pass the services around without their operations.
    whole = {service.iri: service for data in sets.values() for service in data.services}
    counted = cache(lambda iri, name: bag(whole[iri], name))
    for data in sets.values():
        data.services = [replace(service, operations=()) for service in data.services]
    with patch("wsmeta_rdf.learn.ensemble.bag", lambda service, name: counted(service.iri, name)):
        yield from _ensembles(sets)


def _ensembles(sets: Mapping[str, Labelled]) -> Iterator[str]:
    described = [name for name, data in sets.items() if any(s.description for s in data.services)]

    def accuracy(name: str, method: str, share: float = 1, seed: int = 0) -> float:
        return evaluated(sets[name], method, [Level.CATEGORY], share, seed)[0].accuracy

    for names, splits in (sets, WSDL_ONLY), (described, WITH_DESCRIPTIONS):
        yield head(["Set", "Learner"], (f"`{split}`" for split in splits))
        for name in names:
            for learner in LEARNERS:
                yield line(name, learner, *(accuracy(name, f"{learner}({split})") for split in splits))
    yield head(["Method", "Labels"], described)
    for method in MIXED:
        yield line(f"`{method}`", "all", *(accuracy(name, method) for name in described))
    for plain in CO_TRAINED:
        for method in plain, f"co-training({plain})":
            means = (
                fmean(accuracy(n, method, LABELLED_SHARE, seed) for seed in range(DRAWS)) for n in described
            )
            yield line(f"`{method}`", f"{LABELLED_SHARE:.0%}", *means)


def main() -> None:
    parts = {"forms": forms, "services": services}
    for part in sys.argv[1:] or parts:
        for text in parts[part]():
            print(text, flush=True)


if __name__ == "__main__":
    main()

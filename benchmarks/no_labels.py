"""Quality with no labels: `python -m benchmarks.no_labels [--cache DIR] [SET...]`.

The vocabulary is either the bare names of a set's labels, or the starter taxonomies. For the second,
`starter_labels.tsv` (model-labelled) lists the starter concepts that are acceptable for each label; items
whose label it does not list are left out.
"""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.data import dataset
from benchmarks.labelled import SETS, Labelled, lifted, table_rows
from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Concept, Level, Ranking, Vocabulary
from wsmeta_rdf.model.items import Catalogue, merge
from wsmeta_rdf.model.terms import local_name
from wsmeta_rdf.text.encoder import get_encoder
from wsmeta_rdf.workspace.shipped import starter_concepts

Truth = dict[Level, dict[str, set[str]]]  # For each item, the concepts that count as right.
Trial = tuple[str, Catalogue, Mapping[Level, Vocabulary], Truth]


def jgd() -> Trial:
    """Only leaf parameters are scored. Their annotations are in the files, and some have several."""
    folder = dataset("jgd")
    files = sorted({row["file"] for row in table_rows(folder / "labels.tsv")})
    catalogue = merge(lifted(folder, file) for file in files)
    truth = {p.iri: set(p.concepts) for op in catalogue.operations() for p in op.parameters if p.concepts}
    vocabulary = {iri: Concept(iri, local_name(iri)) for iris in truth.values() for iri in iris}
    return "names", catalogue, {Level.DATATYPE: vocabulary}, {Level.DATATYPE: truth}


def starter_truth(name: str, data: Labelled, starters: Mapping[Level, Vocabulary]) -> Truth:
    truth: Truth = {}
    for row in table_rows(Path(__file__).with_name("starter_labels.tsv")):
        if row["set"] == name:
            level = Level(row["level"])
            iris = {concept.label: iri for iri, concept in starters[level].items()}
            acceptable = {iris[label] for label in row["acceptable"].split("; ")}
            for item, concept in data.labels[level].items():
                if data.vocabularies[level][concept].label == row["label"]:
                    truth.setdefault(level, {})[item] = acceptable
    return truth


def trials(name: str, starters: Mapping[Level, Vocabulary]) -> Iterator[Trial]:
    if name == "jgd":
        yield jgd()
        return
    data = SETS[name]()
    catalogue = data.catalogue(set(data.groups))
    truth = {level: {item: {iri} for item, iri in labels.items()} for level, labels in data.labels.items()}
    yield "names", catalogue, data.vocabularies, truth
    if truth := starter_truth(name, data, starters):
        yield "starter", catalogue, starters, truth


def figures(truth: Mapping[str, set[str]], ranked: Mapping[str, Ranking]) -> str:
    """Return the accuracy, the share kept, and the precision of those."""
    best = [
        (ranked[item][0][0] in right, ranked[item][0][1]) for item, right in truth.items() if item in ranked
    ]
    kept = [hit for hit, confidence in best if confidence >= MIN_CONFIDENCE]
    precision = f"{sum(kept) / len(kept):.2f}" if kept else "-"
    return f"{sum(hit for hit, _ in best) / len(truth):.3f} | {len(kept) / len(truth):.2f} | {precision}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(dict.fromkeys([*SETS, "jgd"])))
    parser.add_argument("--cache", type=Path, help="a folder that keeps the vectors for the next run")
    arguments = parser.parse_args()
    encoder, starters = (
        get_encoder(None, arguments.cache),
        {level: starter_concepts(level) for level in Level},
    )
    if encoder is None or encoder.embed(["test"]) is None:
        parser.error("this benchmark needs the encoder")
    print(
        "| Set | Vocabulary | Level | Items | Accuracy | Kept | Right | No encoder: accuracy | Kept | Right |"
    )
    print("|---|---|---|" + "--:|" * 7)
    for name in arguments.sets:
        for kind, catalogue, vocabularies, truth in trials(name, starters):
            models = (
                train("vocabulary", catalogue, {}, vocabularies, encoder=used, background=starters)
                for used in (encoder, None)
            )
            results = [model.predict(catalogue, {}) for model in models]
            for level, items in truth.items():
                cells = " | ".join(figures(items, ranked[level]) for ranked in results)
                print(f"| {name} | {kind} | {level} | {len(items)} | {cells} |", flush=True)


if __name__ == "__main__":
    main()

"""Quality of the default method: `python -m benchmarks.learn [SET...] [--cache DIR] [--encoder none]`.

Five folds, grouped by site or provider. A held-out fold is neither trained on nor given any label. As for a
user's own vocabulary, the starter taxonomies are the background.
"""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.labelled import SETS, Labelled, starters
from wsmeta_rdf.evaluate.folds import grouped_folds
from wsmeta_rdf.evaluate.measures import accuracy, calibration_error, confident, macro_f1, top_r
from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.model.concepts import Level, Ranking, Vocabulary
from wsmeta_rdf.text.encoder import Encoder, get_encoder

FOLDS = 5


def cross_validate(
    data: Labelled,
    method: str,
    encoder: Encoder | None = None,
    background: Mapping[Level, Vocabulary] | None = None,
) -> dict[Level, dict[str, Ranking]]:
    """Return the held-out rankings of each level that the method itself serves."""
    ranked: dict[Level, dict[str, Ranking]] = {}
    for fold in grouped_folds(data.groups, 1 if method == "vocabulary" else FOLDS):
        others = data.catalogue(data.groups.keys() - fold)
        model = train(
            method, others, data.all_labels, data.vocabularies, encoder=encoder, background=background
        )
        served = [level for level in data.labels if model.methods[level] == method]
        predicted = model.predict(data.catalogue(fold), {}) if served else {}
        for level in served:
            ranked.setdefault(level, {}).update(predicted[level])
    return ranked


def rows(name: str, data: Labelled, encoder: Encoder | None) -> Iterator[str]:
    for level, ranked in cross_validate(data, "default", encoder, starters()).items():
        truth = data.labels[level]
        figures = (
            accuracy(truth, ranked),
            macro_f1(truth, ranked),
            top_r(truth, ranked, 5),
            *confident(truth, ranked),
            calibration_error(truth, ranked),
        )
        cells = ["-" if figure is None else f"{figure:.3f}" for figure in figures]
        yield "| " + " | ".join([name, level, f"{len(truth):,}", *cells]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(SETS))
    parser.add_argument("--encoder", help="a folder, or none")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the vectors for the next run")
    arguments = parser.parse_args()
    encoder = get_encoder(arguments.encoder, arguments.cache)
    print("| Set | Level | Items | Accuracy | Macro F1 | Top 5 | Kept | Right among kept | ECE |")
    print("|---|---|" + "--:|" * 7)
    for name in arguments.sets:
        print(*sorted(rows(name, SETS[name](), encoder)), sep="\n", flush=True)


if __name__ == "__main__":
    main()

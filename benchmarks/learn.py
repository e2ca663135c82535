"""Quality of each method: `python -m benchmarks.learn [SET...]`.

Five folds, grouped by site or provider. A held-out fold is neither trained on nor given any label.
The "vocabulary" rows use the text of the labels alone.
"""

import sys
from collections.abc import Iterator

from benchmarks.labelled import SETS, Labelled
from wsmeta_rdf.evaluate.folds import grouped_folds
from wsmeta_rdf.evaluate.measures import accuracy, confident, macro_f1, top_r
from wsmeta_rdf.learn.methods import METHODS, train
from wsmeta_rdf.model.concepts import Level, Ranking

FOLDS = 5


def cross_validate(data: Labelled, method: str) -> dict[Level, dict[str, Ranking]]:
    """Return the held-out rankings of each level that the method itself serves."""
    labels = {item: concept for level in data.labels.values() for item, concept in level.items()}
    ranked: dict[Level, dict[str, Ranking]] = {}
    for fold in grouped_folds(data.groups, 1 if method == "vocabulary" else FOLDS):
        model = train(method, data.catalogue(data.groups.keys() - fold), labels, data.vocabularies)
        served = [level for level in data.labels if model.methods[level] == method]
        predicted = model.predict(data.catalogue(fold), {}) if served else {}
        for level in served:
            ranked.setdefault(level, {}).update(predicted[level])
    return ranked


def rows(name: str, data: Labelled, method: str) -> Iterator[str]:
    for level, ranked in cross_validate(data, method).items():
        truth = data.labels[level]
        share, precision = confident(truth, ranked)
        figures = accuracy(truth, ranked), macro_f1(truth, ranked), top_r(truth, ranked, 5), share, precision
        cells = ["-" if figure is None else f"{figure:.3f}" for figure in figures]
        yield "| " + " | ".join([name, level, str(len(truth)), method, *cells]) + " |"


def main() -> None:
    print("| Set | Level | Items | Method | Accuracy | Macro F1 | Top 5 | Kept | Right among kept |")
    print("|---|---|--:|---|--:|--:|--:|--:|--:|")
    for name in sys.argv[1:] or SETS:
        data = SETS[name]()
        print(*sorted(row for method in METHODS for row in rows(name, data, method)), sep="\n", flush=True)


if __name__ == "__main__":
    main()

"""Labels needed in review order and in random order: `python -m benchmarks.review_order [SET...]`.

Each third of the groups is held out in turn, and the labelled items of the rest are the pool. Their labels
are revealed in batches, at one level, and the default model learns again after each. Curves are means over
the three folds, and for random order over two seeds in each. A run of all sets draws the plot.
"""

import random
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks.data import CACHE
from benchmarks.labelled import SETS, Labelled
from wsmeta_rdf.evaluate.folds import grouped_folds
from wsmeta_rdf.evaluate.measures import accuracy
from wsmeta_rdf.evaluate.svg import Axis, Series, line_plot, share_axis, side_by_side
from wsmeta_rdf.learn.active import review_order
from wsmeta_rdf.learn.methods import Model
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue
from wsmeta_rdf.text.encoder import Encoder, get_encoder
from wsmeta_rdf.workspace.learning import trainer

PLOT = Path(__file__).parents[1] / "docs" / "review-order.svg"
TRIALS = (
    ("formasaurus", Level.DOMAIN),
    ("formasaurus", Level.DATATYPE),
    ("tel8", Level.DOMAIN),
    ("sws-tc", Level.CATEGORY),
)
STEPS = 0, 10, 20, 30, 45, 65, 90, 125, 175, 250, 350, 500, 700  # Labels in all, after each batch.
FOLDS, SEEDS = 3, 2
GOALS = 0.9, 0.95  # Of the accuracy with every label of the pool.

Curve = list[tuple[int, float]]


@dataclass(frozen=True)
class Fold:
    level: Level
    train: Callable[[Catalogue, Mapping[str, str]], Model]
    pool: Catalogue
    answers: Mapping[str, str]
    held_out: Catalogue
    truth: Mapping[str, str]

    def learn(self, labels: Mapping[str, str]) -> tuple[Model, float]:
        model = self.train(self.pool, labels)
        return model, accuracy(self.truth, model.predict(self.held_out, {})[self.level])

    def in_review_order(self) -> Iterator[float]:
        askable, labels = _askable(self.pool, self.answers, self.level), {}
        model, found = self.learn(labels)
        yield found
        for count in STEPS[1:]:
            rankings = model.predict(self.pool, labels)[self.level]
            batch = review_order(askable, rankings, labels, self.level, count - len(labels))
            labels |= {item: self.answers[item] for item in batch}
            model, found = self.learn(labels)
            yield found

    def in_random_order(self, seed: int) -> Iterator[float]:
        order = random.Random(seed).sample(sorted(self.answers.items()), len(self.answers))
        return (self.learn(dict(order[:count]))[1] for count in STEPS)


def _askable(pool: Catalogue, truth: Mapping[str, str], level: Level) -> Catalogue:
    """Leave out the fields that the set has no answer for."""
    if level is not Level.DATATYPE:
        return pool
    forms = (replace(form, inputs=tuple(p for p in form.inputs if p.iri in truth)) for form in pool.forms)
    return Catalogue(pool.services, tuple(forms))


def folds(data: Labelled, level: Level, encoder: Encoder | None) -> Iterator[Fold]:
    labels = data.labels[level]
    members = {service.iri for service in data.services if service.iri in labels}
    members |= {f.iri for f in data.forms if any(item.iri in labels for item in (f, *f.inputs))}
    train = trainer("default", {level: data.vocabularies[level]}, 0, encoder, rejected={})

    def labelled(part: set[str]) -> tuple[Catalogue, dict[str, str]]:
        catalogue = data.catalogue(part)
        return catalogue, {item.iri: labels[item.iri] for item in catalogue.items() if item.iri in labels}

    for held_out in grouped_folds({member: data.groups[member] for member in members}, FOLDS):
        yield Fold(level, train, *labelled(members - held_out), *labelled(held_out))


def mean_curve(goal: float, runs: list[Iterator[float]], pool: int) -> Curve:
    """Follow the runs together until their mean reaches the goal, and for a few batches at least."""
    curve: Curve = []
    for count, *found in zip(STEPS, *runs, strict=True):
        curve.append((min(count, pool), fmean(found)))
        if len(curve) > 3 and any(mean >= goal for _, mean in curve):
            break
    return curve


def needed(goal: float, curve: Curve) -> float | None:
    """Return the number of labels at which the curve first reaches the goal, by linear interpolation."""
    if curve[0][1] >= goal:
        return 0
    for (before, low), (after, high) in pairwise(curve):
        if high >= goal:
            return before + (after - before) * (goal - low) / (high - low)
    return None


def plot(title: str, full: float, curves: Mapping[str, Curve]) -> str:
    points = [point for curve in curves.values() for point in curve]
    most = max(count for count, _ in points)
    step = next(step for step in (10, 20, 25, 50, 100, 200, 500, 1000) if 5 * step >= most)
    ticks = range(0, most + step, step)
    series = [Series(name, curve) for name, curve in curves.items()]
    goal = GOALS[0] * full
    series.append(Series(f"{GOALS[0]:.0%} of full", [(0, goal), (ticks[-1], goal)], guide=True))
    lowest = min(goal, *(found for _, found in points))
    return line_plot(title, Axis("Labels", ticks), share_axis("Accuracy", lowest), series)


def main() -> None:
    goals = " | ".join(f"{goal:.0%}: review | Random | Ratio" for goal in GOALS)
    print(f"| Set | Level | Pool | No label | All labels | {goals} |")
    print("|---|---|" + "--:|" * (3 + 3 * len(GOALS)))
    plots, encoder = [], get_encoder(cache=CACHE / "vectors")
    for name, level in TRIALS:
        if sys.argv[1:] and name not in sys.argv[1:]:
            continue
        trials = list(folds(SETS[name](), level, encoder))
        pool = round(fmean(len(fold.answers) for fold in trials))
        full = fmean(fold.learn(fold.answers)[1] for fold in trials)
        runs = {
            "review": [fold.in_review_order() for fold in trials],
            "random": [fold.in_random_order(seed) for fold in trials for seed in range(SEEDS)],
        }
        curves = {order: mean_curve(GOALS[-1] * full, runs[order], pool) for order in runs}
        cells = [name, level, str(pool), f"{curves['review'][0][1]:.3f}", f"{full:.3f}"]
        for goal in GOALS:
            ours, theirs = (needed(goal * full, curve) for curve in curves.values())
            cells += (f">{STEPS[-1]}" if count is None else f"{count:.0f}" for count in (ours, theirs))
            cells.append(f"{ours / theirs:.2f}" if ours is not None and theirs else "-")
        print("| " + " | ".join(cells) + " |", flush=True)
        plots.append(plot(f"{name}: {level}", full, curves))
    if not sys.argv[1:]:
        PLOT.write_text(side_by_side("Accuracy by number of labels", plots, 2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

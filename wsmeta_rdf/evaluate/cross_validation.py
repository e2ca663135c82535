"""Cross-validation by group, so that the figures hold for sources that the model has never seen."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from wsmeta_rdf.errors import LimitError, UsageError
from wsmeta_rdf.evaluate.evaluation import Evaluation, evaluate
from wsmeta_rdf.evaluate.folds import grouped_folds
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level, Ranking, Vocabulary
from wsmeta_rdf.model.items import Catalogue, level_of

if TYPE_CHECKING:
    from wsmeta_rdf.learn.methods import Model

MAX_TRAININGS = 500  # Room for the paper's own leave-one-out, over 391 services.

# Figure 4 of Heß and Kushmerick: a level, the level whose labels are given, and the shares that are given.
_CURVES = ((Level.DOMAIN, Level.DATATYPE, (0.25, 0.5, 0.75, 1.0)), (Level.DATATYPE, Level.DOMAIN, (1.0,)))

Labels = Mapping[str, str]


def cross_validate(
    catalogue: Catalogue,
    labels: Labels,
    vocabularies: Mapping[Level, Vocabulary],
    groups: Mapping[str, str],
    train: Callable[[Catalogue, Labels], Model],
    folds: int | None,
    seed: int = 0,
    curve: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> tuple[Evaluation, ...]:
    """Evaluate each level that has labels. `folds=None` leaves out one group at a time.

    `groups` holds the group of each service and form. `train` sees neither the items nor the labels of the
    held-out fold, and always sees the groups that have no label. `progress` gets the folds done and in all.
    """
    truth: dict[Level, dict[str, str]] = {level: {} for level in Level}
    labelled: dict[Level, set[str]] = {level: set() for level in Level}
    for owner, part in _parts(catalogue):
        for item in part.items():
            if item.iri in labels:
                truth[level_of(item)][item.iri] = labels[item.iri]
                labelled[level_of(item)].add(groups[owner])
    levels = [level for level in Level if set(truth[level].values()) - {NO_CONCEPT}]
    if not levels:
        raise UsageError("no item is labelled with a concept; `wsmeta review` lists items to label first")
    dealt = _deal(catalogue, groups, set().union(*labelled.values()), folds, seed)
    trials = (
        list(_trials(catalogue, truth, seed))
        if curve and {Level.DOMAIN, Level.DATATYPE} <= set(levels)
        else []
    )

    ranked: dict[tuple[Level, float], dict[str, Ranking]] = defaultdict(dict)
    methods: dict[Level, set[str]] = defaultdict(set)
    for done, fold in enumerate(dealt):
        if progress:
            progress(done, len(dealt))
        held_out, rest = _only(catalogue, fold), _only(catalogue, groups.keys() - fold)
        # By item, not by service: services of different groups may share an operation.
        hidden = {item.iri for item in held_out.items()}
        model = train(
            rest, {i.iri: labels[i.iri] for i in rest.items() if i.iri in labels and i.iri not in hidden}
        )
        predicted = model.predict(held_out, {})
        for level in levels:
            ranked[level, 0] |= predicted[level]
            if not hidden.isdisjoint(truth[level]):
                methods[level].add(model.methods[level])
        for level, share, given in trials:
            evidence = {item: label for item, label in given.items() if item in hidden}
            ranked[level, share] |= (model.predict(held_out, evidence) if evidence else predicted)[level]
    if progress:
        progress(len(dealt), len(dealt))
    return tuple(
        evaluate(
            level,
            truth[level],
            ranked[level, 0],
            vocabularies.get(level, {}),
            method=", ".join(sorted(methods[level])),
            groups=len(labelled[level]),
            with_evidence=[(share, ranked[level, share]) for tried, share, _ in trials if tried is level],
        )
        for level in levels
    )


def _parts(catalogue: Catalogue) -> Iterator[tuple[str, Catalogue]]:
    yield from ((service.iri, Catalogue(services=(service,))) for service in catalogue.services)
    yield from ((form.iri, Catalogue(forms=(form,))) for form in catalogue.forms)


def _only(catalogue: Catalogue, members: Collection[str]) -> Catalogue:
    return Catalogue(
        tuple(service for service in catalogue.services if service.iri in members),
        tuple(form for form in catalogue.forms if form.iri in members),
    )


def _deal(
    catalogue: Catalogue, groups: Mapping[str, str], labelled: set[str], folds: int | None, seed: int
) -> list[set[str]]:
    if folds is not None and folds < 2:
        raise UsageError(f"cross-validation needs 2 folds or more, not {folds}")
    if len(labelled) < 2:
        raise UsageError(
            f"all labels are in one group, {min(labelled)!r}, so none is left to learn from when it is held "
            "out; label items of another source, or split the group"
        )
    count = min(folds or len(labelled), len(labelled))
    if count > MAX_TRAININGS:
        raise LimitError(
            f"{count:,} folds would train as many models, and the limit is {MAX_TRAININGS}; use `--folds 10`"
        )
    owners = (owner for owner, _ in _parts(catalogue))
    return grouped_folds({owner: groups[owner] for owner in owners if groups[owner] in labelled}, count, seed)


def _trials(
    catalogue: Catalogue, truth: Mapping[Level, Labels], seed: int
) -> Iterator[tuple[Level, float, Labels]]:
    """Yield a level, a share, and that share of the other level's labels. A larger share holds the smaller."""
    if any(
        operation.iri in truth[Level.DOMAIN] and parameter.iri in truth[Level.DATATYPE]
        for operation in (*catalogue.operations(), *catalogue.forms)
        for parameter in operation.parameters
    ):
        for level, other, shares in _CURVES:
            shuffled = random.Random(seed).sample(sorted(truth[other].items()), len(truth[other]))
            yield from ((level, share, dict(shuffled[: round(share * len(shuffled))])) for share in shares)

"""Guesses from the vocabularies alone, and the evidence for them."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from wsmeta_rdf.learn.match import READINGS, clues
from wsmeta_rdf.learn.matching import BELOW, FROM_ABOVE, Guesses, Matching
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.scores import SCALES, Source, is_residual
from wsmeta_rdf.learn.views import describe
from wsmeta_rdf.model.concepts import Concept, Level, Ranking
from wsmeta_rdf.model.items import Catalogue, Service

__all__ = ["Guesses", "evidence", "fit", "guess", "predict"]

_NOTABLE = 0.25  # Evidence under this share of the strongest is not worth reading.


def guess(task: Task) -> dict[Level, Guesses]:
    matching = Matching(task)
    return {level: matching.guesses(level) for level in Level}


def fit(task: Task, seed: int) -> Learned:
    return Learned(tuple(Level))


def predict(learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
    return {level: guesses.rankings() for level, guesses in guess(task).items()}


def _alone(task: Task, level: Level, index: int) -> tuple[Task, int]:
    """Return a task of just the item's service, operation or form, and the item's place in it."""
    if level is Level.CATEGORY:
        return replace(task, catalogue=Catalogue((task.catalogue.services[index],))), 0
    owner = index if level is Level.DOMAIN else int(task.owners[index])
    place = 0 if level is Level.DOMAIN else index - int(np.searchsorted(task.owners, owner))
    only = (task.operations[owner],)
    is_form = owner >= len(task.operations) - len(task.catalogue.forms)
    return replace(
        task, catalogue=Catalogue(forms=only) if is_form else Catalogue((Service("", only),))
    ), place


def _typical_parts(matching: Matching, level: Level, concept: Concept) -> str:
    below, shares = BELOW[level], {}
    for holder in matching.holders(level):
        for iri, share in zip(holder.iris[below], holder.likely(below).max(axis=0).toarray(), strict=True):
            if iri in concept.typical and share:
                shares[holder.known[iri].label] = share
    likeliest = sorted(shares, key=lambda label: -shares[label])[:5]
    return ", ".join(label for label in likeliest if shares[label] >= _NOTABLE * shares[likeliest[0]])


def _matched_words(matching: Matching, level: Level, index: int, place: int) -> dict[str, float]:
    """Return each view's score, where all of them together have 1."""
    read, norm = matching.read[level], READINGS[level].norm
    row, powers = read.rows[index], defaultdict[str, float](float)
    for clue in clues(level, read, matching.concepts[level], matching.known):
        powers[describe(read.views[row], clue.view)] += float(clue.scores[clue.rows[row], place]) ** norm
    return {text: (power / sum(powers.values())) ** (1 / norm) for text, power in powers.items()}


def _reasons(matching: Matching, level: Level, index: int, place: int, source: Source) -> dict[str, float]:
    match source:
        case Source.WORDS:
            return _matched_words(matching, level, index, place)
        case Source.PARTS:
            text = "it has typical parts: " + _typical_parts(matching, level, matching.concepts[level][place])
        case Source.BORROWED:
            lent = matching.background.guesses(level)
            shares = lent.probabilities[[lent.rows[index]]].multiply(matching.links[level][:, [place]].T)
            label = matching.background.concepts[level][shares.argmax()].label
            text = f'it reads as the starter concept "{label}", which is like this one'
        case Source.MEANING:
            text = "its text is close in meaning"
        case Source.LETTERS:
            text = "nothing matches, and this label is the nearest in spelling"
    return {text: 1}


def evidence(task: Task, level: Level, item_index: int, concept: str) -> list[tuple[str, float]]:
    """Say what speaks for a concept as that of `task.items(level)[item_index]`, strongest first.

    The weights are scores: about 1 is an exact match of a name.
    """
    task, index = _alone(task, level, item_index)
    matching = Matching(task)
    if concept not in matching.iris[level]:
        return []
    place, guesses = matching.iris[level].index(concept), matching.upward(level)[1]
    cell = guesses.rows[index], place
    found = {
        text: share * score
        for source, values in matching.sources[level].items()
        if (score := float(SCALES[level].score(source, values)[cell]))
        for text, share in _reasons(matching, level, index, place, source).items()
    }
    found = {text: weight for text, weight in found.items() if weight >= _NOTABLE * max(found.values())}
    if level is Level.DATATYPE and found and matching.domains[0] >= 0:
        domain = matching.concepts[Level.DOMAIN][matching.domains[0]]
        if concept in domain.typical:
            found[f'it is typical of "{domain.label}"'] = FROM_ABOVE * float(matching.upward(level)[0][cell])
    if is_residual(matching.concepts[level][place]):
        found["this concept takes what fits no other"] = float(guesses.probabilities[cell])
    return sorted(found.items(), key=lambda pair: -pair[1])

"""The methods of Heß and Kushmerick, by the names that their paper gives them (section 3.3).

    ensemble = group ("/" group)*
    group    = learner ["(" voter ("/" voter)* ")"]
    voter    = bag ("+" bag)* [":" weight]

Case and the spaces between tokens do not matter.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, cast

from wsmeta_rdf.errors import UsageError

if TYPE_CHECKING:  # Listing the methods, as `--help` does, must not import numpy.
    from wsmeta_rdf.learn.method import Method

NAMES: Mapping[str, str] = {
    "bayes-net": "Heß and Kushmerick's Bayesian network, for domains and datatypes.",
    "bag-of-terms": "Its baselines: naive Bayes on all the terms of a form, and on those of each field.",
    "svm": "Their ensemble of support vector machines, for categories; the same as svm(A/B/C+D).",
    "naive-bayes": "The same ensemble with naive Bayes.",
    "hyperpipes": "The same ensemble with HyperPipes.",
    "LEARNER(SPLIT)": "One of those three on any split of the bags, with optional weights: svm(A:2/B+C+D).",
    "LEARNER(SPLIT)/LEARNER(SPLIT)": "Mixed learners in one vote: svm(A)/naive-bayes(B+C).",
    "co-training(ENSEMBLE)": "Its classifiers label the unlabelled services for each other: co-training(svm(A/B)).",
}

# Names without their hyphens, and the modules of this package that they stand for.
_FORM_METHODS = {"bayesnet": "bayes_net", "bagofterms": "bag_of_terms"}
_LEARNERS = {"svm": "svm", "naivebayes": "naive_bayes", "hyperpipes": "hyperpipes"}
_CO_TRAINING = "cotraining"
_DEFAULT_SPLIT = "A/B/C+D"

_CALL = re.compile(r"([^()]*)(?:\((.*)\))?", re.DOTALL)
_BETWEEN_GROUPS = re.compile(r"/(?![^()]*\))")
_WEIGHT = re.compile(r"[0-9]{1,6}(\.[0-9]{0,6})?|\.[0-9]{1,6}")


@dataclass(frozen=True, slots=True)
class Voter:
    """One classifier of an ensemble."""

    learner: str  # A module of this package.
    bags: str  # Such as "C+D".
    weight: float = 1  # The power to which its confidences are raised.


def method_named(name: str) -> Method | None:
    """Return the method that `name` spells, or None if it does not begin like one of the paper's."""
    head = _folded(re.split(r"[(/]", name, maxsplit=1)[0])
    if head not in (*_FORM_METHODS, *_LEARNERS, _CO_TRAINING):
        return None
    try:
        return _method(head, name.strip())
    except UsageError as error:
        raise UsageError(f"cannot read the method {name!r}: {error}") from None


def _method(head: str, text: str) -> Method:
    if head in _FORM_METHODS:
        if _folded(text) != head:
            raise UsageError("it takes no bags and joins no ensemble; give its name alone")
        return cast("Method", import_module(f"wsmeta_rdf.learn.{_FORM_METHODS[head]}"))
    if text.count("(") != text.count(")"):
        raise UsageError("its parentheses do not match; write it like svm(A/B/C+D)")
    from wsmeta_rdf.learn.co_training import CoTraining
    from wsmeta_rdf.learn.ensemble import Ensemble

    if head != _CO_TRAINING:
        return Ensemble(voters(text))
    call = _CALL.fullmatch(text)
    found = voters(call[2]) if call and call[2] else ()
    if len(found) < 2:
        raise UsageError("co-training needs two classifiers or more, as in co-training(svm(A/B+C+D))")
    return CoTraining(found)


def voters(ensemble: str) -> tuple[Voter, ...]:
    """Read an ensemble's classifiers.

    >>> [(v.learner, v.bags, v.weight) for v in voters("SVM(A:2) / Naive Bayes(B/D+C)")]
    [('svm', 'A', 2.0), ('naive_bayes', 'B', 1.0), ('naive_bayes', 'C+D', 1.0)]
    """
    return tuple(voter for group in _BETWEEN_GROUPS.split(ensemble) for voter in _group(group.strip()))


def _group(text: str) -> Iterator[Voter]:
    call = _CALL.fullmatch(text)
    if not call or {"(", ")"} & set(call[2] or ""):
        raise UsageError(f"{text!r} is not one learner with its bags; write it like svm(A)/naive-bayes(B+C)")
    if _folded(call[1]) not in _LEARNERS:
        raise UsageError(f"{call[1].strip()!r} is not a learner; choose svm, naive-bayes or hyperpipes")
    for voter in (_DEFAULT_SPLIT if call[2] is None else call[2]).split("/"):
        bags, colon, weight = voter.partition(":")
        yield Voter(_LEARNERS[_folded(call[1])], _bags(bags), _weight(weight.strip()) if colon else 1.0)


def _bags(text: str) -> str:
    bags = [bag.strip().upper() for bag in text.split("+")]
    for bag in bags:
        if bag not in ("A", "B", "C", "D"):
            raise UsageError(
                (f"{bag!r} is not a bag" if bag else "a bag is missing")
                + "; join A (description), B (names), C (inputs) and D (outputs) with + or /"
            )
        if bags.count(bag) > 1:
            raise UsageError(f"one classifier has bag {bag} twice; for more weight write {bag}:2")
    return "+".join(sorted(bags))


def _weight(text: str) -> float:
    if not _WEIGHT.fullmatch(text) or not float(text):
        raise UsageError(f"{text!r} is not a weight; write a number above 0, as in svm(A:2/B:0.5)")
    return float(text)


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower().replace("ï", "i")

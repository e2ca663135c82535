"""Unsatisfiable classes. The rules find one only through a member, so each class is given a probe."""

from collections.abc import Iterator

import numpy as np

from wsmeta_rdf.reason.clashes import clashes, explain
from wsmeta_rdf.reason.dictionary import IRI
from wsmeta_rdf.reason.engine import Engine
from wsmeta_rdf.reason.facts import Ints, Run, pairs, unique
from wsmeta_rdf.reason.findings import Unsatisfiable, assertions, walk
from wsmeta_rdf.reason.proofs import Bindings, Prover
from wsmeta_rdf.reason.rules import ID, TYPE, Rule

_SUPPOSED = "supposed"


def unsatisfiable(engine: Engine) -> tuple[Unsatisfiable, ...]:
    """Probe many classes at once, in a copy of the closure.

    More probes can only add clashes, so a group with none is clear. A clash counts against a class only
    if its proof uses that probe and no other; a group whose clashes all need several probes is halved.
    """
    found: dict[int, Unsatisfiable] = {}
    groups = [_classes(engine)]
    while groups:
        classes = groups.pop()
        if not len(classes):
            continue
        trial = engine.supposing(
            _SUPPOSED, engine.codec.pack(classes + len(engine.premises.terms), TYPE, classes)
        )
        matched = list(_one_clash_each(engine, trial))
        if not matched:
            continue
        blamed = dict(_blame(trial, matched))
        found |= blamed
        if blamed:
            groups.append(classes[~np.isin(classes, list(blamed))])
        elif len(classes) > 1:
            groups += np.array_split(classes, 2)
    return tuple(sorted(found.values(), key=lambda each: each.concept))


def _classes(engine: Engine) -> Ints:
    """Return the named classes, but for owl:Nothing, of which an axiom could deny a member."""
    terms = engine.premises.terms
    used = np.zeros(engine.codec.terms, np.bool_)
    for name in ("rdfs:subClassOf", "owl:disjointWith", "owl:complementOf"):
        for column in pairs(engine.runs, engine.constants[ID[name]]):
            used[column] = True
    used[pairs(engine.runs, engine.constants[ID["owl:hasValue"]])[0]] = True
    named = used[engine.equality.representative[: len(terms)]] & (terms.kinds == IRI)
    named[ID["owl:Nothing"]] = False
    return np.flatnonzero(named)


def _one_clash_each(engine: Engine, trial: Engine) -> Iterator[tuple[Rule, Bindings]]:
    """Yield one new clash for each probe, and one of those that name no probe."""
    added = np.concatenate([step.keys for step in trial.steps[len(engine.steps) :]])
    new = Run(unique(trial.canonical(added)), trial.codec)
    first_probe = len(engine.premises.terms)
    seen: set[int] = set()
    for rule, tables in clashes(trial, trial.runs, [new]):
        for table in tables:
            highest = np.maximum(np.max(list(table.columns.values()), axis=0), first_probe - 1)
            for probe, row in zip(*np.unique(highest, return_index=True), strict=True):
                if probe not in seen:
                    seen.add(probe)
                    yield rule, table.row(row)


def _blame(trial: Engine, matched: list[tuple[Rule, Bindings]]) -> Iterator[tuple[int, Unsatisfiable]]:
    prover = Prover(trial)
    for rule, bindings in matched:
        _, proofs = explain(prover, trial, rule, bindings)
        supposed = {step.triple[2] for step, _, _ in walk(proofs) if step.rule == _SUPPOSED}
        if len(supposed) == 1:
            concept = supposed.pop()
            number = trial.premises.terms.number(concept)
            assert number is not None
            yield number, Unsatisfiable(concept, rule.name, assertions(proofs))

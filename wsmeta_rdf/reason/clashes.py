"""Matches of the rules that conclude `false`, and what to tell people about them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from wsmeta_rdf.model.terms import shorten
from wsmeta_rdf.reason.datatypes import DATATYPES
from wsmeta_rdf.reason.engine import Engine
from wsmeta_rdf.reason.facts import Runs, instances, pairs
from wsmeta_rdf.reason.findings import Assertion, Inconsistency, Proof, assertions
from wsmeta_rdf.reason.join import Table, new_matches
from wsmeta_rdf.reason.proofs import Bindings, Prover, instantiate
from wsmeta_rdf.reason.rules import CONSTRAINTS, ID, SAME_AS, TYPE, Rule

MOST_REPORTED = 20

# eq-diff1 on what dt-diff says of two values.
_TWO_VALUES = Rule("dt-diff", (("?x", "?same", "?y"),), ())
_DISTINCT = "?z[i] and ?z[j] are the same, but are listed as all different"
_TOO_MANY = "?u has ?y as its ?p, but is in a class that allows no such value"
_MESSAGES = {
    "eq-diff1": "?x and ?y are the same, and also different",
    "eq-diff2": _DISTINCT,
    "eq-diff3": _DISTINCT,
    "prp-irp": "?x is related to itself by ?p, which is irreflexive",
    "prp-asyp": "?x and ?y are related both ways by ?p, which is asymmetric",
    "prp-pdw": "?x is related to ?y by both ?p1 and ?p2, which are disjoint",
    "prp-adp": "?u is related to ?v by both ?p[i] and ?p[j], which are disjoint",
    "prp-npa1": "?i1 has ?i2 as its ?p, which a negative assertion denies",
    "prp-npa2": "?i has ?lt as its ?p, which a negative assertion denies",
    "cls-nothing2": "?x is a member of owl:Nothing, which has none",
    "cls-com": "?x is a member of both ?c2 and its complement ?c1",
    "cls-maxc1": _TOO_MANY,
    "cls-maxqc1": _TOO_MANY,
    "cls-maxqc2": _TOO_MANY,
    "cax-dw": "?x is a member of both ?c1 and ?c2, which are disjoint",
    "cax-adc": "?z is a member of both ?c[i] and ?c[j], which are disjoint",
    "dt-diff": "?x and ?y must be the same, but are different values",
    "dt-not-type": "?lt must be a value of ?dt, but is not",
}


def _unified(rule: Rule) -> tuple[Rule, dict[str, str]]:
    """Under representatives, `T(?x, owl:sameAs, ?y)` says that ?x and ?y are one term."""
    alias = {str(o): str(s) for s, p, o in rule.body if p == SAME_AS}
    body = tuple((s, p, alias.get(str(o), o)) for s, p, o in rule.body if p != SAME_AS)
    return replace(rule, body=body), alias


def clashes(engine: Engine, old: Runs, new: Runs) -> list[tuple[Rule, Iterator[Table]]]:
    """Return each rule with its matches that use a triple in `new`."""

    def matching(written: Rule) -> Iterator[Table]:
        rule, alias = _unified(written)
        views = [(old, new, engine.runs)] * len(rule.body)
        for table in new_matches(engine.renamed(rule), views, {slot for atom in rule.body for slot in atom}):
            yield Table(
                table.size, table.columns | {name: table.columns[same] for name, same in alias.items()}
            )

    def two_values() -> Iterator[Table]:
        # Only literals with different values are left unmerged.
        x, y = pairs(new, engine.constants[SAME_AS])
        yield Table(len(x), {"?x": x, "?same": np.full(len(x), engine.constants[SAME_AS]), "?y": y}).where(
            x != y
        )

    def outside() -> Iterator[Table]:
        for name, datatype in DATATYPES.items():
            typed = instances(new, engine.constants[TYPE], engine.constants[ID[name]])
            if len(typed):
                wrong = typed[engine.literals.valued[typed] & ~engine.literals.within(datatype, typed)]
                yield Table(
                    len(wrong), {"?lt": wrong, "?dt": np.full(len(wrong), engine.constants[ID[name]])}
                )

    return [
        *((rule, matching(rule)) for rule in CONSTRAINTS),
        (_TWO_VALUES, two_values()),
        (Rule("dt-not-type", (("?lt", TYPE, "?dt"),), ()), outside()),
    ]


def explain(prover: Prover, engine: Engine, rule: Rule, bindings: Bindings) -> tuple[str, tuple[Proof, ...]]:
    """Return the message for a match, and the proofs of its premises."""
    unified, alias = _unified(rule)
    recorded = bindings
    if alias:
        # Go back to the two names that were declared different, or the message would name one twice.
        bindings = dict(bindings)
        for atom, renamed in zip(unified.body, engine.renamed(unified).body, strict=True):
            written = next(each for each in rule.body if each[:2] == atom[:2])
            original = prover.original(instantiate(renamed, recorded))
            for slot, term in zip(written, original, strict=True):
                if slot in (*alias, *alias.values()):
                    bindings[str(slot)] = term
    message = re.sub(
        r"\?\w+(\[[ij]\])?", lambda found: shorten(prover.name(bindings[found[0]])), _MESSAGES[rule.name]
    )
    # That a thing is itself follows from any triple that names it, which is no cause of the clash.
    return message, tuple(each for each in prover.premises(rule, bindings, recorded) if each.rule != "eq-ref")


def inconsistencies(engine: Engine) -> tuple[Inconsistency, ...]:
    """Return up to `MOST_REPORTED`, taking from each rule in turn so that none hides another."""

    def rows(rule: Rule, tables: Iterator[Table]) -> Iterator[tuple[Rule, Bindings]]:
        return ((rule, table.row(index)) for table in tables for index in range(table.size))

    # A symmetric rule finds each inconsistency twice.
    by_rule = [list(islice(rows(*each), 2 * MOST_REPORTED)) for each in clashes(engine, [], engine.runs)]
    matched = [match for turn in zip_longest(*by_rule) for match in turn if match]
    found = {frozenset(each.causes): each for each in islice(_ill_typed(engine), MOST_REPORTED // 2)}
    if matched:
        prover = Prover(engine)
        for rule, bindings in matched:
            if len(found) >= MOST_REPORTED:
                break
            message, proofs = explain(prover, engine, rule, bindings)
            causes = assertions(proofs)
            found.setdefault(frozenset(causes), Inconsistency(rule.name, message, causes))
    return tuple(found.values())


def _ill_typed(engine: Engine) -> Iterator[Inconsistency]:
    premises = engine.premises
    for number in engine.literals.ill_typed:
        keys = premises.keys[premises.keys & engine.codec.low == number][:1]
        s, p, o = (premises.terms[int(column[0])] for column in engine.codec.unpack(keys))
        cause = Assertion((s, p, o), premises.sources(int(keys[0])))
        yield Inconsistency("dt-not-type", f"{shorten(o)} is not a valid value of its datatype", (cause,))

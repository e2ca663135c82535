"""Semi-naive evaluation of the rule table: each round matches only what uses the last round's news."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from wsmeta_rdf.reason import rules
from wsmeta_rdf.reason.datatypes import DATATYPES
from wsmeta_rdf.reason.equality import Equality
from wsmeta_rdf.reason.facts import (
    NO_KEYS,
    Ints,
    Run,
    Runs,
    chunks,
    instances,
    pairs,
    union,
    unique,
    with_run,
    without,
)
from wsmeta_rdf.reason.findings import ASSERTED
from wsmeta_rdf.reason.join import UNIT, Table, new_matches
from wsmeta_rdf.reason.lists import read_lists
from wsmeta_rdf.reason.literals import Literals
from wsmeta_rdf.reason.premises import Premises
from wsmeta_rdf.reason.rules import CELL, FIRST, ID, REST, SAME_AS, TYPE, Rule
from wsmeta_rdf.reason.transitive import reachable, worth_searching

# Representatives stand in for the eq-* rules. The others repeat cax-sco or prp-spo1 on what scm-eqc1,
# scm-eqp1, scm-int or scm-uni conclude.
_COVERED = ("eq-", "cax-eqc", "prp-eqp", "cls-int2", "cls-uni")
_TRANSITIVE = ("scm-sco", "scm-spo", "prp-trp")
# Every declared property is its own subproperty, which would conclude each of its triples again.
_APART = {"prp-spo1": ("?p1", "?p2")}
_JOINED = [
    replace(rule, apart=_APART.get(rule.name, ()))
    for rule in rules.INFERENCES
    if not rule.name.startswith(_COVERED + _TRANSITIVE)
]
# (rule, atom): the rules whose conclusions that atom may pass over, as the hierarchies are transitive.
# What climbed one step has climbed them all; going on from each step would cost the square of the depth.
_PASSES_OVER = {
    ("cax-sco", 1): ("cax-sco",),
    ("prp-spo1", 1): ("prp-spo1",),
    ("scm-dom1", 0): ("scm-dom1",),
    ("scm-dom2", 0): ("scm-dom2",),
    ("scm-rng1", 0): ("scm-rng1",),
    ("scm-rng2", 0): ("scm-rng2",),
    ("prp-dom", 0): ("scm-dom1", "scm-dom2"),
    ("prp-rng", 0): ("scm-rng1", "scm-rng2"),
}
# dt-diff is quadratic, and finding inconsistencies does not need it.
MOST_NAMED_VALUES = 500
_MOST_PENDING = 1 << 22


@dataclass(frozen=True, slots=True)
class Step:
    """Triples that one rule added. The steps are all that a later proof needs.

    `searched` triples follow from a path of any length; those with `origins` are renamings of them.
    """

    rule: Rule
    keys: Ints
    constants: tuple[int, ...]
    searched: bool = False
    origins: Ints | None = None


class Engine:
    """The closure of some premises, under representatives."""

    def __init__(self, premises: Premises) -> None:
        self.premises = premises
        self.codec = premises.codec
        self.literals = Literals(premises.terms, self.codec.terms)
        self.equality = Equality(self.literals.valued)
        self.constants = tuple(range(len(rules.VOCABULARY)))
        self.steps: list[Step] = []
        self.runs: Runs = []
        self._old: Runs = []
        self._new = Run(NO_KEYS, self.codec)
        self._latest: list[Step] = []
        self._list_rules: list[Rule] = []
        self._named = 0
        equal = self._given("dt-eq", self._pack_pairs(list(self.literals.equal()), SAME_AS))
        self.equality.merge(self.codec.unpack(equal.keys), same_value=True)
        self._saturate([Step(Rule(ASSERTED, (), ()), premises.keys, self.constants), equal, *self._axioms()])

    def supposing(self, name: str, keys: Ints) -> "Engine":
        """Return the closure with more triples, leaving this one as it is. The two share their runs."""
        twin = copy(self)
        twin.equality, twin.steps = self.equality.fork(), self.steps.copy()
        twin._saturate([self._given(name, keys)])
        return twin

    def renamed(self, rule: Rule) -> Rule:
        return rule.renamed(self.constants) if self.equality.links else rule

    def canonical(self, keys: Ints) -> Ints:
        """Rename triples to representatives."""
        representative = self.equality.representative
        parts = (
            self.codec.pack(*(representative[column] for column in self.codec.unpack(part)))
            for part in chunks(keys)
        )
        return np.concatenate([NO_KEYS, *parts])

    def reflexive(self, runs: Runs) -> Ints:
        """eq-ref."""
        used = np.zeros(self.codec.terms, np.bool_)
        for run in runs:
            for column in self.codec.unpack(run.keys):
                used[column] = True
        used[CELL], used[self.constants[SAME_AS]] = False, True
        terms = used.nonzero()[0]
        return self.codec.pack(terms, self.constants[SAME_AS], terms)

    def _given(self, name: str, keys: Ints) -> Step:
        return Step(Rule(name, (), ()), without(unique(keys), self.runs), self.constants)

    def _pack_pairs(self, found: list[tuple[int, int]], p: int) -> Ints:
        s, o = np.array(found, np.int64).reshape(-1, 2).T
        return self.codec.pack(s, p, o)

    def _axioms(self) -> Iterator[Step]:
        for rule in rules.AXIOMS:
            yield self._given(rule.name, self.codec.pack(*np.array(rule.head).T))
        datatypes = np.array([ID[name] for name in DATATYPES])
        yield self._given("dt-type1", self.codec.pack(datatypes, TYPE, ID["rdfs:Datatype"]))
        # No rule can use the type of a literal unless the premises speak of that datatype.
        for name in DATATYPES:
            if self.premises.mentioned[ID[name]]:
                yield self._given("dt-type2", self.codec.pack(self.literals.members(name), TYPE, ID[name]))

    def _saturate(self, steps: list[Step]) -> None:
        while steps := [step for step in steps if len(step.keys)]:
            self._add(steps)
            steps = list(self._derive())

    def _add(self, steps: list[Step]) -> None:
        self.steps += steps
        self._latest = steps
        new = union(step.keys for step in steps)
        renamed = False
        if self.equality.links:
            kept, moved = self._split(new)
            new, renamed = union([kept, moved]), len(moved) > 0
        while self.equality.merge(self._equated(new)):
            renamed = True
            parts = [self._split(run.keys) for run in self.runs]
            self.runs = [
                Run(kept, self.codec) if len(moved) else run
                for run, (kept, moved) in zip(self.runs, parts, strict=True)
            ]
            new = union([*self._split(new), *(moved for _, moved in parts)])
            constants = tuple(self.equality.representative[: len(self.constants)].tolist())
            if constants != self.constants:
                # The rules themselves have changed, so everything is news to them.
                self.constants, new, self.runs = constants, union([new, *(run.keys for run in self.runs)]), []
        self._old, self._new = self.runs, Run(new, self.codec)
        if renamed:
            # A renamed triple is news even if it was known: it may have been passed over.
            self._latest = []
        self.runs = with_run(self.runs, Run(without(new, self.runs), self.codec) if renamed else self._new)

    def _equated(self, keys: Ints) -> tuple[Ints, Ints, Ints]:
        s, p, o = self.codec.unpack(Run(keys, self.codec).having(self.constants[SAME_AS]))
        return s[s != o], p[s != o], o[s != o]

    def _split(self, keys: Ints) -> tuple[Ints, Ints]:
        """Return the triples that are under representatives, and the others renamed."""
        canonical = self.canonical(keys)
        stale = canonical != keys
        if not stale.any():
            return keys, NO_KEYS
        self.steps.append(Step(Rule("eq-rep", (), ()), canonical[stale], self.constants, origins=keys[stale]))
        return keys[~stale], unique(canonical[stale])

    def _derive(self) -> Iterator[Step]:
        constants, new = self.constants, self._new
        if any(new.count(constants[p]) for p in (FIRST, REST, *rules.LIST_PREDICATES)):
            heads, cells, self._list_rules = read_lists(self.runs, constants)
            yield self._given("LIST", self.codec.pack(heads, CELL, cells))
        # Only an axiom about owl:sameAs itself can make use of `x owl:sameAs x`.
        if self.premises.mentioned[SAME_AS]:
            yield self._given("eq-ref", self.reflexive([new]))
        if len(self.equality.named) > self._named:
            yield from self._named_values()
        yield from self._transitive()
        for rule in (*_JOINED, *self._list_rules):
            yield self._apply(rule)

    def _named_values(self) -> Iterator[Step]:
        """Apply dt-type2 and dt-diff to the literals that have a name, of which they can be stated."""
        named = list(self.equality.named)
        fresh = np.array(named[self._named :])
        for name, datatype in DATATYPES.items():
            inside = fresh[self.literals.within(datatype, fresh)]
            yield self._given("dt-type2", self.codec.pack(inside, TYPE, ID[name]))
        if self._named < MOST_NAMED_VALUES:
            different = list(permutations(named[:MOST_NAMED_VALUES], 2))
            yield self._given("dt-diff", self._pack_pairs(different, ID["owl:differentFrom"]))
        self._named = len(named)

    def _transitive(self) -> Iterator[Step]:
        constants = self.constants
        declared = constants[TYPE], constants[ID["owl:TransitiveProperty"]]
        just_declared = set(instances([self._new], *declared).tolist())
        closed = {int(self.codec.unpack(s.keys[:1])[1][0]): len(s.keys) for s in self._latest if s.searched}
        for name in _TRANSITIVE:
            rule = rules.rule(name)
            slot = rule.head[0][1]
            joined = []
            for p in instances(self.runs, *declared).tolist() if isinstance(slot, str) else [constants[slot]]:
                if p not in just_declared and self._new.count(p) == closed.get(p, 0):
                    continue
                if worth_searching(self.runs if p in just_declared else [self._new], self.runs, p):
                    sources, targets = reachable(*pairs(self.runs, p))
                    keys = without(unique(self.codec.pack(sources, p, targets)), self.runs)
                    yield Step(rule, keys, constants, searched=True)
                else:
                    joined.append(p)
            if joined:
                yield self._apply(rule, Table(len(joined), {"?p": np.array(joined)}))

    def _news_for(self, rule: Rule, index: int) -> Run:
        makers = _PASSES_OVER.get((rule.name, index))
        passed = makers and [Run(s.keys, self.codec) for s in self._latest if s.rule.name in makers]
        if not passed:
            return self._new
        p = rule.body[index][1]
        return Run(without(self._new.keys if isinstance(p, str) else self._new.having(p), passed), self.codec)

    def _apply(self, written: Rule, start: Table = UNIT) -> Step:
        rule = self.renamed(written)
        views = [(self._old, [self._news_for(rule, index)], self.runs) for index in range(len(rule.body))]
        found: list[Ints] = []
        pending = 0
        for table in new_matches(rule, views, {slot for atom in rule.head for slot in atom}, start):
            for s, p, o in rule.head:
                keys = self.codec.pack(table[s], table[p], table[o])
                found.append(keys[table[s] != table[o]] if rule.equates else keys)
                pending += len(keys)
            if pending > max(_MOST_PENDING, 2 * len(found[0])):
                found, pending = [unique(np.concatenate(found))], 0
        keys = without(unique(np.concatenate(found)), self.runs) if found else NO_KEYS
        return Step(written, keys, self.constants)

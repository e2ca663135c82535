"""Proofs, found on demand by matching a rule backwards against the steps that came before it."""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from wsmeta_rdf.model.terms import Term
from wsmeta_rdf.reason.engine import Engine
from wsmeta_rdf.reason.facts import Ints, Run, between, unique
from wsmeta_rdf.reason.findings import ASSERTED, Proof
from wsmeta_rdf.reason.join import Table, matches
from wsmeta_rdf.reason.rules import CELL, FIRST, NIL, REST, SAME_AS, TYPE, Atom, Rule

Fact = tuple[int, int, int]
Bindings = dict[str, int]
# A search asks for the proofs of recorded facts by yielding them, so that depth costs no Python stack.
Search = Generator[Fact, Proof, Proof]
Searches = Generator[Fact, Proof, list[Proof]]


def instantiate(atom: Atom, bindings: Bindings) -> Fact:
    s, p, o = (bindings[slot] if isinstance(slot, str) else slot for slot in atom)
    return s, p, o


class Prover:
    """A fact's rank is the first step that recorded it. Its premises rank lower, so no proof is circular."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._codec = engine.codec
        steps = engine.steps
        self._history = Run(unique(np.concatenate([step.keys for step in steps])), self._codec)
        self._ranks = np.empty(len(self._history), np.int32)
        self._origins = self._history.keys.copy()
        for rank, step in reversed(list(enumerate(steps))):
            at = self._history.keys.searchsorted(step.keys)
            self._ranks[at] = rank
            self._origins[at] = step.keys if step.origins is None else step.origins
        self._proved: dict[Fact, Proof] = {}
        self._equal: dict[tuple[int, int], Proof] = {}

    def name(self, term: int) -> Term:
        terms = self._engine.premises.terms
        return terms[term] if term < len(terms) else f"_:member{term - len(terms)}"

    def prove(self, fact: Fact) -> Proof | None:
        s, p, o = fact
        canonical = self._canonical(fact)
        recorded = next((each for each in (fact, canonical) if self._find(each) is not None), None)
        if recorded != fact and p == SAME_AS and canonical[0] == canonical[2]:
            known = s != o or s == SAME_AS or self._mention(s) is not None
            return self._run(self._same(s, o)) if known else None
        if recorded is not None:
            return self._run(self._restate(recorded, fact))
        if canonical[1] == self._engine.constants[SAME_AS] and canonical[0] == canonical[2]:
            same = self.prove((s, SAME_AS, o))
            return same and self._node(fact, "eq-rep-p", self._run(self._same(SAME_AS, p)), same)
        return None

    def premises(self, rule: Rule, bindings: Bindings, matched: Bindings) -> tuple[Proof, ...]:
        """Prove a rule's body under `bindings`, which name the same things as its match in the closure."""
        engine = self._engine

        def search() -> Search:
            proofs = yield from self._body(rule, bindings, matched, engine.constants, len(engine.steps))
            return Proof(("", "", ""), rule.name, tuple(proofs))

        return self._run(search()).premises

    def original(self, fact: Fact) -> Fact:
        """Return a recorded fact under the names with which it was asserted or derived."""
        while (at := self._find(fact)) is not None and self._origins[at] != self._history.keys[at]:
            fact = self._fact(self._origins[at : at + 1])
        return fact

    def _run(self, search: Search) -> Proof:
        stack: list[tuple[Fact | None, Search]] = [(None, search)]
        answer: Proof | None = None
        while True:
            fact, search = stack[-1]
            try:
                wanted = next(search) if answer is None else search.send(answer)
            except StopIteration as done:
                proof: Proof = done.value
                if fact is None:
                    return proof
                answer = self._proved[fact] = proof
                stack.pop()
            else:
                answer = self._proved.get(wanted)
                if answer is None:
                    stack.append((wanted, self._derive(wanted)))

    def _fact(self, keys: Ints) -> Fact:
        s, p, o = self._codec.unpack(keys)
        return int(s[0]), int(p[0]), int(o[0])

    def _canonical(self, fact: Fact) -> Fact:
        s, p, o = self._engine.equality.representative[list(fact)].tolist()
        return s, p, o

    def _find(self, fact: Fact) -> int | None:
        s, p, o = fact
        keys, key = self._history.keys, int(self._codec.prefix(p)) | s << self._codec.bits | o
        at = int(keys.searchsorted(key))
        return at if at < len(keys) and keys[at] == key else None

    def _rank(self, keys: Ints) -> Ints:
        return self._ranks[self._history.keys.searchsorted(keys)].astype(np.int64)

    def _node(self, fact: Fact, rule: str, *premises: Proof, sources: tuple[str, ...] = ()) -> Proof:
        s, p, o = map(self.name, fact)
        return Proof((s, p, o), rule, premises, sources)

    def _derive(self, fact: Fact) -> Search:
        """Prove a fact that is its own original."""
        keys = self._codec.pack(*fact)
        rank = int(self._rank(keys)[0])
        step = self._engine.steps[rank]
        rule, constants = step.rule, step.constants
        if rule.name == ASSERTED:
            return self._node(fact, ASSERTED, sources=self._engine.premises.sources(int(keys[0])))
        if rule.name == "eq-ref":
            same = yield from self._same(fact[0], fact[0])
            return (yield from self._rename(same, (fact[0], SAME_AS, fact[0]), fact))
        if not rule.body:
            return self._node(fact, rule.name)
        if step.searched:
            return (yield from self._chain(fact, rule, constants, rank))
        head, bindings = next(self._instances(fact, rule, constants, rank))
        premises = yield from self._body(rule, bindings, bindings, constants, rank)
        concluded = instantiate(head, bindings)
        return (yield from self._rename(self._node(concluded, rule.name, *premises), concluded, fact))

    def _instances(
        self, fact: Fact, rule: Rule, constants: tuple[int, ...], rank: int
    ) -> Iterator[tuple[Atom, Bindings]]:
        """Yield matches of a rule that conclude a fact from earlier ones, the earliest first."""
        renamed = Rule(rule.name, rule.body, rule.head).renamed(constants)
        goals = [(atom, [self._history]) for atom in renamed.body]
        variables = {slot for atom in rule.body for slot in atom}
        for written, head in zip(rule.head, renamed.head, strict=True):
            bound = {slot: term for slot, term in zip(head, fact, strict=True) if isinstance(slot, str)}
            if instantiate(head, bound) != fact:
                continue
            start = Table(1, {name: np.array([term]) for name, term in bound.items()})
            for table in matches(renamed, goals, variables, start):
                keys = (self._codec.pack(table[s], table[p], table[o]) for s, p, o in renamed.body)
                ranks = np.array(np.broadcast_arrays(*map(self._rank, keys)))
                earlier = (ranks.max(axis=0) < rank).nonzero()[0]
                if len(earlier):
                    yield written, table.row(int(earlier[ranks.sum(axis=0)[earlier].argmin()]))

    def _body(
        self, rule: Rule, bindings: Bindings, matched: Bindings, constants: tuple[int, ...], rank: int
    ) -> Searches:
        proofs = []
        listed: dict[Fact, Fact] = {}
        for atom, recorded in zip(rule.body, rule.renamed(constants).body, strict=True):
            fact = s, _, o = instantiate(atom, bindings)
            if atom[1] == CELL:
                cells = {bindings[str(cell)] for _, p, cell in rule.body if p == CELL}
                listed |= self._list(s, o, constants, rank, cells)
            elif atom[1] == SAME_AS:
                proofs.append((yield from self._same(s, o)))
            else:
                proofs.append((yield from self._restate(instantiate(recorded, matched), fact)))
        for fact, source in listed.items():
            proofs.append((yield from self._restate(source, fact)))
        return proofs

    def _list(
        self, head: int, cell: int, constants: tuple[int, ...], rank: int, matched: set[int]
    ) -> dict[Fact, Fact]:
        """Return the triples of a list through a cell, each with its recorded form."""
        first, rest, nil = constants[FIRST], constants[REST], constants[NIL]

        def following(node: int) -> list[int]:
            return self._objects(node, rest, rank) if self._objects(node, first, rank) else []

        cells = [head] if head == cell else _path(head, cell, following)
        cells += _path(cell, nil, following)[1:]
        triples = {}
        for here, after in pairwise(cells):
            if here not in matched:
                member = self._objects(here, first, rank)[0]
                triples[here, FIRST, member] = here, first, member
            triples[here, REST, NIL if after == nil else after] = here, rest, after
        return triples

    def _objects(self, s: int, p: int, rank: int) -> list[int]:
        bits = self._codec.bits
        keys = between(self._history.keys, int(self._codec.prefix(p)) | s << bits, 1 << bits)
        objects: list[int] = (keys[self._rank(keys) < rank] & self._codec.low).tolist()
        return objects

    def _chain(self, fact: Fact, rule: Rule, constants: tuple[int, ...], rank: int) -> Search:
        s, p, o = fact
        slot = rule.head[0][1]
        written = p if isinstance(slot, str) else slot
        declaration = []
        if isinstance(slot, str):
            stated = instantiate(rule.body[0], {slot: p})
            declaration = [(yield from self._restate((p, constants[TYPE], constants[stated[2]]), stated))]
        nodes = _path(s, o, lambda node: self._objects(node, p, rank))
        links = []
        for here, after in pairwise(nodes):
            links.append((yield from self._restate((here, p, after), (here, written, after))))
        proof = self._fold(nodes, links, written, rule.name, declaration)
        return (yield from self._rename(proof, (s, written, o), fact))

    def _fold(self, nodes: list[int], links: list[Proof], p: int, rule: str, shared: list[Proof]) -> Proof:
        """Join a path by halves, which keeps the proof shallow."""
        if len(links) == 1:
            return links[0]
        half = len(links) // 2
        left = self._fold(nodes[: half + 1], links[:half], p, rule, shared)
        right = self._fold(nodes[half:], links[half:], p, rule, shared)
        return self._node((nodes[0], p, nodes[-1]), rule, *shared, left, right)

    def _restate(self, recorded: Fact, wanted: Fact) -> Search:
        """Prove a recorded fact under other names for the same things."""
        source = self.original(recorded)
        return (yield from self._rename((yield source), source, wanted))

    def _rename(self, proof: Proof, fact: Fact, wanted: Fact) -> Search:
        for position, letter in enumerate("spo"):
            if fact[position] != wanted[position]:
                same = yield from self._same(fact[position], wanted[position])
                s, p, o = *wanted[: position + 1], *fact[position + 1 :]
                proof = self._node((s, p, o), f"eq-rep-{letter}", same, proof)
        return proof

    @cached_property
    def _forest(self) -> dict[int, dict[int, Fact]]:
        forest: dict[int, dict[int, Fact]] = defaultdict(dict)
        for link in self._engine.equality.links:
            forest[link[0]][link[2]] = forest[link[2]][link[0]] = link
        return forest

    def _same(self, x: int, y: int) -> Search:
        if (x, y) in self._equal:
            return self._equal[x, y]
        if x == y:
            mention = self._mention(x)
            # owl:sameAs itself may occur only in what eq-ref concludes.
            premise = yield from self._restate(mention, mention) if mention else self._same(TYPE, TYPE)
            proof = self._node((x, SAME_AS, x), "eq-ref", premise)
        else:
            nodes = _path(x, y, self._forest.__getitem__)
            links = []
            for here, after in pairwise(nodes):
                link = self._forest[here][after]
                proof = yield from self._restate(link, (link[0], SAME_AS, link[2]))
                links.append(
                    proof if link[0] == here else self._node((here, SAME_AS, after), "eq-sym", proof)
                )
            proof = self._fold(nodes, links, SAME_AS, "eq-trans", [])
        self._equal[x, y] = proof
        return proof

    def _mention(self, term: int) -> Fact | None:
        """Return the earliest fact, other than its own eq-ref, that has a term."""
        for step in self._engine.steps:
            s, p, o = self._codec.unpack(step.keys)
            found = ((s == term) | (p == term) | (o == term)) & (p != CELL)
            if step.rule.name == "eq-ref":
                found &= s != term
            if found.any():
                return self._fact(step.keys[found])
        return None


def _path(start: int, goal: int, following: Callable[[int], Iterable[int]]) -> list[int]:
    """Return a shortest path of one or more edges, which is known to exist."""
    came_from: dict[int, int] = {}
    queue = deque([start])
    while goal not in came_from:
        node = queue.popleft()
        for after in following(node):
            if after not in came_from:
                came_from[after] = node
                queue.append(after)
    path = [goal, came_from[goal]]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]

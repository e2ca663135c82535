"""The rule table as patterns over term numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.terms import Term, iri
from wsmeta_rdf.reason.datatypes import DATATYPES
from wsmeta_rdf.reason.table import TABLE

# A variable such as "?x", or the number of a term.
Slot = str | int
Atom = tuple[Slot, Slot, Slot]


def _expand(name: str) -> Term:
    text, marker, name = name.rpartition("^^")
    prefix, local = name.split(":")
    return text + marker + iri(PREFIXES[prefix] + local)


_NAMES = [
    *re.findall(r'(?:"\d"\^\^)?\w+:\w+', TABLE),
    *DATATYPES,
    *("rdf:first", "rdf:rest", "rdf:nil", "rdfs:Datatype"),
]
# Every dictionary starts with these terms, so their numbers are fixed.
ID = {name: number for number, name in enumerate(dict.fromkeys(_NAMES))}
# The engine's own predicate, from the head of a well-formed list to each of its cells. It is no RDF term.
CELL = len(ID)
VOCABULARY = [*map(_expand, ID), "cell"]

TYPE, SAME_AS, FIRST, REST, NIL = (
    ID[name] for name in ("rdf:type", "owl:sameAs", "rdf:first", "rdf:rest", "rdf:nil")
)


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule with no head concludes `false`. The two variables in `apart` must differ."""

    name: str
    body: tuple[Atom, ...]
    head: tuple[Atom, ...]
    apart: tuple[str, ...] = ()
    equates: bool = False

    def renamed(self, constants: Sequence[int]) -> "Rule":
        """Put each constant's representative in its place."""

        def rename(atoms: tuple[Atom, ...]) -> tuple[Atom, ...]:
            slots = ([slot if isinstance(slot, str) else constants[slot] for slot in atom] for atom in atoms)
            return tuple((s, p, o) for s, p, o in slots)

        return replace(self, body=rename(self.body), head=rename(self.head))


_ROWS = dict(re.findall(r"^(\S+) +(.*(?:\n .*)*)", TABLE, re.MULTILINE))


def _atoms(text: str) -> tuple[Atom, ...]:
    found = re.findall(r"T\((\S+), (\S+), (\S+)\)", text)
    return tuple((ID.get(s, s), ID.get(p, p), ID.get(o, o)) for s, p, o in found)


@cache
def rule(name: str, n: int = 0) -> Rule:
    """Return a row of the table; one with `ALL` is written out for lists of n members."""
    text = _ROWS[name].replace("[n+1]", f"[{n + 1}]")

    def each(match: re.Match[str]) -> str:
        return " ".join(
            match[1].replace("[i]", f"[{i}]").replace("[i+1]", f"[{i + 1}]") for i in range(1, n + 1)
        )

    body, head = re.sub(r"ALL (T\(.*?\))", each, text).split("=>")
    atoms = list(_atoms(body))
    for start, member in re.findall(r"LIST\[(\S+), (\S+)\]", body):
        cells: list[Slot] = [start, *(f"?cell[{i}]" for i in range(2, n + 1)), NIL]
        for i in range(n):
            atoms += [(cells[i], FIRST, f"{member}[{i + 1}]"), (cells[i], REST, cells[i + 1])]
        for index in ("[i]", "[j]"):
            if index in body + head:
                atoms += [(start, CELL, f"?cell{index}"), (f"?cell{index}", FIRST, member + index)]
    apart = ("?cell[i]", "?cell[j]") if "[j]" in body else ()
    return Rule(name, tuple(atoms), _atoms(head), apart, equates="owl:sameAs" in head)


NAMES = tuple(_ROWS)
# The rules that need every member of a list, by the predicate that points at the list.
BY_LENGTH = {int(_atoms(text)[0][1]): name for name, text in _ROWS.items() if "ALL" in text}
LIST_PREDICATES = sorted(
    {
        int(p)
        for text in _ROWS.values()
        for _, p, o in _atoms(text)
        if f"LIST[{o}," in text and p not in (TYPE, SAME_AS)
    }
)
_FIXED = [rule(name) for name in NAMES if name not in BY_LENGTH.values()]
AXIOMS = [each for each in _FIXED if not each.body]
CONSTRAINTS = [each for each in _FIXED if not each.head]
INFERENCES = [each for each in _FIXED if each.body and each.head]

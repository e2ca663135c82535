"""SHACL property paths (section 2.3.1): read from a shapes graph, written as text or as triples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wsmeta_rdf.model.terms import Term, Triple
from wsmeta_rdf.reason.shacl.shapes import FIRST, NIL, REST, Shapes, sh

MAX_DEPTH = 32  # Real paths nest a few levels. This also ends a path that contains itself.

_UNARY = {"inversePath": "^{}", "zeroOrMorePath": "{}*", "oneOrMorePath": "{}+", "zeroOrOnePath": "{}?"}
_JOINED = {"sequence": "/", "alternativePath": "|"}
OPERATORS = (*_UNARY, "alternativePath")


@dataclass(frozen=True, slots=True)
class Compound:
    kind: str
    steps: "tuple[Path, ...]"


Path = Term | Compound


def read_path(shapes: Shapes, shape: Term) -> Path | None:
    """Return the path of a property shape, or None for a node shape."""

    def read(node: Term, depth: int) -> Path:
        if node[0] == "<" and node != NIL:
            return node
        if depth > MAX_DEPTH:
            raise shapes.ill_formed(shape, f"its path contains itself, or nests over {MAX_DEPTH} deep")
        kind, steps = _operator(shapes, node)
        if len(steps) < (2 if kind in _JOINED else 1):
            raise shapes.ill_formed(
                shape, "sh:path must be an IRI, a list of two or more paths, or one path operator"
            )
        return Compound(kind, tuple(read(step, depth + 1) for step in steps))

    return next((read(node, 0) for node in shapes.values(shape, "path")), None)


def _operator(shapes: Shapes, node: Term) -> tuple[str, list[Term]]:
    if shapes.objects(node, FIRST):
        return "sequence", shapes.members(node) or []
    found = [(kind, value) for kind in OPERATORS for value in shapes.values(node, kind)]
    if len(found) != 1:
        return "", []
    kind, value = found[0]
    return kind, [value] if kind in _UNARY else shapes.members(value) or []


def path_text(path: Path, write: Callable[[Term], str] = str) -> str:
    """Write a path as SPARQL does.

    >>> path_text(Compound("sequence", ("<a>", Compound("zeroOrMorePath", ("<b>",)))))
    '<a>/(<b>*)'
    """
    if isinstance(path, str):
        return write(path)
    steps = [write(step) if isinstance(step, str) else f"({path_text(step, write)})" for step in path.steps]
    return _UNARY[path.kind].format(*steps) if path.kind in _UNARY else _JOINED[path.kind].join(steps)


def path_triples(subject: Term, predicate: Term, path: Path, blank: Term) -> Iterator[Triple]:
    """Yield a triple whose object is the path, and the path's own, with labels that start with `blank`."""
    if isinstance(path, str):
        yield subject, predicate, path
    elif path.kind in _UNARY:
        yield subject, predicate, blank
        yield from path_triples(blank, sh(path.kind), path.steps[0], blank + "u")
    else:
        if path.kind == "alternativePath":
            yield subject, predicate, blank
            subject, predicate = blank, sh(path.kind)
        for index, step in enumerate(path.steps):
            cell = f"{blank}c{index}"
            yield subject, predicate, cell
            yield from path_triples(cell, FIRST, step, cell + "f")
            subject, predicate = cell, REST
        yield subject, predicate, NIL

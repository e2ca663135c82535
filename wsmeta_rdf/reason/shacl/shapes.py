"""A shapes graph, indexed. Both engines' results are explained from it."""

from collections.abc import Iterator

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.namespaces import OWL, RDF, RDFS, SH
from wsmeta_rdf.model.terms import TYPE, NTriples, Term, from_ntriples, shorten

FIRST, REST, NIL = f"<{RDF}first>", f"<{RDF}rest>", f"<{RDF}nil>"
IMPORTS = f"<{OWL}imports>"


def sh(name: str) -> Term:
    return f"<{SH}{name}>"


def sh_name(term: Term) -> str:
    """Return the local name of a term of SHACL, and "" for any other."""
    return term[len(SH) + 1 : -1] if term.startswith("<" + SH) else ""


class Shapes:
    def __init__(self, triples: NTriples) -> None:
        self.triples = list(dict.fromkeys(from_ntriples(triples)))
        self._objects: dict[tuple[Term, Term], list[Term]] = {}
        self._pairs: dict[Term, list[tuple[Term, Term]]] = {}
        self._holder: dict[Term, Term] = {}
        for subject, predicate, object_ in self.triples:
            self._objects.setdefault((subject, predicate), []).append(object_)
            self._pairs.setdefault(predicate, []).append((subject, object_))
            if object_[0] == "_":
                self._holder.setdefault(object_, subject)

    @property
    def predicates(self) -> list[Term]:
        return list(self._pairs)

    def objects(self, subject: Term, predicate: Term) -> list[Term]:
        return self._objects.get((subject, predicate), [])

    def values(self, shape: Term, parameter: str) -> list[Term]:
        """Return the values of a SHACL property, given by its local name."""
        return self.objects(shape, sh(parameter))

    def pairs(self, predicate: Term) -> list[tuple[Term, Term]]:
        return self._pairs.get(predicate, [])

    def uses(self, *parameters: str) -> Iterator[tuple[Term, Term]]:
        """Yield the subject and object of each use of these SHACL properties."""
        for parameter in parameters:
            yield from self.pairs(sh(parameter))

    def declared(self) -> list[Term]:
        return [shape for shape, kind in self.pairs(TYPE) if kind in (sh("NodeShape"), sh("PropertyShape"))]

    def classes(self) -> list[Term]:
        """Return the shapes that are classes too, and so target their instances (section 2.1.3.3)."""
        kinds = {f"<{RDFS}Class>", f"<{OWL}Class>"}
        return [shape for shape in self.declared() if kinds.intersection(self.objects(shape, TYPE))]

    def members(self, head: Term) -> list[Term] | None:
        """Return the members of a SHACL list, or None if it is not one."""
        cells: dict[Term, Term] = {}
        while head != NIL:
            first, rest = self.objects(head, FIRST), self.objects(head, REST)
            if len(first) != 1 or len(rest) != 1 or head in cells:
                return None
            cells[head], head = first[0], rest[0]
        return list(cells.values())

    def name(self, shape: Term) -> str:
        """Name a shape for people: a blank one by the nearest named shape that holds it."""
        seen = set()
        while shape in self._holder and shape not in seen:
            seen.add(shape)
            shape = self._holder[shape]
        return "an unnamed shape" if shape[0] == "_" else f"shape {shorten(shape)}"

    def ill_formed(self, shape: Term, cause: str) -> InputError:
        paths = [path for path in self.values(shape, "path") if path[0] == "<" and shape[0] == "_"]
        place = self.name(shape) + "".join(f", at {shorten(path)}," for path in paths[:1])
        return InputError(f"{place} is ill-formed: {cause}; correct the shapes")

"""An ontology's triples as the records that matchers work on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from urllib.parse import unquote

from wsmeta_rdf.memory import without_cycle_collection
from wsmeta_rdf.model.matches import Kind
from wsmeta_rdf.model.namespaces import GRAPH, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, SKOSXL, XSD
from wsmeta_rdf.model.ontologies import Class, Entity, Expression, Name, Ontology
from wsmeta_rdf.model.terms import NTriples, Term, iri, local_name, value_of
from wsmeta_rdf.store.concepts import DEFINITIONS, LABELS, PARENTS, SYNONYMS, english_first, is_deprecated
from wsmeta_rdf.store.ontology_expressions import Expressions, Statements
from wsmeta_rdf.store.store import Store

_GRAPH = GRAPH + "ontology"
_MOST_DISJOINT = 200  # A larger group is not spelled out in pairs; the reasoner still sees it.
_TEXTS = (*LABELS, *SYNONYMS, *DEFINITIONS)
_LANGUAGES = (RDF, RDFS, OWL, XSD, SKOS, SKOSXL, OBO_IN_OWL)  # What ontologies are written in.
_TYPE, _DISJOINT, _INVERSE = RDF + "type", OWL + "disjointWith", OWL + "inverseOf"
_EQUIVALENTS = (OWL + "equivalentClass", OWL + "equivalentProperty", OWL + "sameAs", SKOS + "exactMatch")
_DISJOINTS = (_DISJOINT, OWL + "propertyDisjointWith")
_AXIOMS = {_TYPE, _INVERSE, RDFS + "domain", RDFS + "range", *PARENTS, *_EQUIVALENTS, *_DISJOINTS}
_CONSTRUCTORS = {OWL + name for name in ("intersectionOf", "unionOf", "complementOf", "oneOf")}
_NOT_VALUES = _AXIOMS | _CONSTRUCTORS | {SKOS + "narrower"}
_TOPS = {OWL + "Thing", RDFS + "Resource", OWL + "topObjectProperty", OWL + "topDataProperty"}
# The weakest first: a term that is declared as several kinds takes the last.
_DECLARED: dict[Kind, tuple[str, ...]] = {
    "individual": (OWL + "NamedIndividual", OWL + "Thing"),
    "concept": (SKOS + "Concept",),
    "property": (
        RDF + "Property",
        *(
            f"{OWL}{sort}Property"
            for sort in ("Object", "Datatype", "Functional", "InverseFunctional", "Transitive", "Symmetric")
        ),
        OWL + "DeprecatedProperty",
    ),
    "class": (OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"),
}
# The kinds that a statement gives to its subject and its object, if they are not declared.
_IMPLIED: dict[str, tuple[Kind | None, Kind | None]] = {
    RDFS + "subClassOf": ("class", "class"),
    RDFS + "subPropertyOf": ("property", "property"),
    RDFS + "domain": ("property", "class"),
    RDFS + "range": ("property", "class"),
    OWL + "onProperty": (None, "property"),
    SKOS + "broader": ("concept", "concept"),
    SKOS + "inScheme": ("concept", None),
    SKOS + "topConceptOf": ("concept", None),
    _TYPE: ("individual", "class"),
}


@without_cycle_collection()
def read_ontology(triples: NTriples) -> Ontology:
    """Read OWL, RDFS or SKOS.

    >>> from wsmeta_rdf.model.terms import to_ntriples
    >>> axiom = ("<urn:zoo#Cat>", f"<{RDFS}subClassOf>", "<urn:zoo#Animal>")
    >>> cat = read_ontology(to_ntriples([axiom])).entities["urn:zoo#Cat"]
    >>> cat.kind, cat.label, cat.parents
    ('class', 'Cat', ('urn:zoo#Animal',))
    """
    store = Store.in_memory()
    store.add(_GRAPH, triples)
    texts = _group(store.select("ontology_texts", graph=_GRAPH, property=_TEXTS))
    said = _group(store.select("ontology_statements", graph=_GRAPH, property=_TEXTS))
    store.close()
    expressions = Expressions(said)
    _add_converses(said, expressions)
    entities = {
        value_of(term): _entity(term, kind, said.get(term, {}), texts.get(term, {}), expressions)
        for term, kind in sorted(_kinds(said).items())
    }
    name = _name(said)
    own = _own(entities, name)
    return Ontology(
        name,
        {key: entity for key, entity in entities.items() if key in own},
        {key: entity for key, entity in entities.items() if key not in own},
        triples,
    )


def _group(rows: Iterable[list[Term]]) -> Statements:
    found: Statements = {}
    predicates: dict[Term, str] = {}  # One string for each, not one for each row.
    for subject, predicate, value in rows:
        key = predicates.get(predicate) or predicates.setdefault(predicate, predicate[1:-1])
        found.setdefault(subject, {}).setdefault(key, []).append(value)
    return found


def _add_converses(said: Statements, expressions: Expressions) -> None:
    """Put each statement also on the term that it is as much about."""
    converses = {SKOS + "narrower": SKOS + "broader"} | {each: each for each in (*_DISJOINTS, _INVERSE)}
    added: list[tuple[Term, str, Term]] = []
    for term, about in said.items():
        for predicate in converses.keys() & about.keys():
            added += [(other, converses[predicate], term) for other in about[predicate] if other[0] == "<"]
        groups = about.get(OWL + "disjointUnionOf", [])
        if iri(OWL + "AllDisjointClasses") in about.get(_TYPE, ()):
            groups = about.get(OWL + "members", [])
        for members in map(expressions.members, groups):
            if len(members) > _MOST_DISJOINT:
                continue
            added += [(one, _DISJOINT, other) for one, other in permutations(members, 2)]
    for subject, predicate, value in added:
        said.setdefault(subject, {}).setdefault(predicate, []).append(value)


def _kinds(said: Statements) -> dict[Term, Kind]:
    by_type = {iri(name): kind for kind, names in _DECLARED.items() for name in names}
    strength = list(_DECLARED).index
    claims: dict[Term, set[Kind]] = defaultdict(set)
    hints: dict[Term, set[Kind]] = defaultdict(set)
    excluded: set[Term] = set()  # Schemes, collections, annotation properties, datatypes and the like.
    for term, about in said.items():
        for value in about.get(_TYPE, ()):
            if value in by_type:
                claims[term].add(by_type[value])
            elif value.startswith(_LANGUAGES, 1):
                excluded.add(term)
        for predicate in _IMPLIED.keys() & about.keys():
            of_subject, of_object = _IMPLIED[predicate]
            for value in about[predicate]:
                if of_subject and not (predicate == _TYPE and value.startswith(_LANGUAGES, 1)):
                    hints[term].add(of_subject)
                if of_object:
                    hints[value].add(of_object)
    kinds: dict[Term, Kind] = {}
    for term in claims.keys() | (hints.keys() - excluded):
        declared = claims[term] - {"individual"}
        kind = max(declared or claims[term] | hints[term], key=strength)
        if term[0] == "<" or (term[0] == "_" and kind == "individual"):
            kinds[term] = kind
    return kinds


def _entity(
    term: Term,
    kind: Kind,
    about: dict[str, list[Term]],
    texts: dict[str, list[Term]],
    expressions: Expressions,
) -> Entity:
    def objects(*predicates: str) -> list[Term]:
        return [each for predicate in predicates for each in about.get(predicate, ()) if each != term]

    def named(*predicates: str) -> tuple[str, ...]:
        return tuple(sorted({each[1:-1] for each in objects(*predicates) if each[0] == "<"}))

    def classes(*predicates: str) -> tuple[Class, ...]:
        return expressions.read_all(objects(*predicates))

    names: dict[tuple[str, str], Name] = {}
    for predicates, preferred in ((LABELS, True), (SYNONYMS, False)):
        for text, language in _texts(texts, predicates):
            names.setdefault((text, language), Name(text, language, preferred))
    superclasses = classes(*PARENTS)
    definition = expressions.build(about) if kind == "class" else None
    return Entity(
        iri=value_of(term),
        kind=kind,
        label=next((name.text for name in names.values() if name.preferred), "")
        or unquote(local_name(value_of(term))),
        names=tuple(names.values()),
        comments=tuple(dict.fromkeys(text for text, _ in _texts(texts, DEFINITIONS))),
        parents=tuple(each for each in superclasses if isinstance(each, str) and each not in _TOPS),
        restrictions=tuple(each for each in superclasses if isinstance(each, Expression)),
        equivalents=classes(*_EQUIVALENTS) + ((definition,) if definition else ()),
        disjoint=classes(*_DISJOINTS),
        domains=classes(RDFS + "domain"),
        ranges=classes(RDFS + "range"),
        inverses=named(_INVERSE),
        types=named(_TYPE),
        values=tuple(sorted((key, each) for key in about.keys() - _NOT_VALUES for each in about[key])),
        deprecated=is_deprecated(about.get(OWL + "deprecated", ()), about),
    )


def _texts(texts: dict[str, list[Term]], predicates: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for predicate in predicates:
        for term in sorted(texts[predicate], key=english_first) if predicate in texts else ():
            tag = term.rpartition('"')[2]
            if text := " ".join(value_of(term).split()):
                yield text, tag[1:].partition("-")[0] if tag[:1] == "@" else ""


def _name(said: Statements) -> str:
    """Return the IRI of the ontology that no other imports, else that of a concept scheme."""
    imported = {each for about in said.values() for each in about.get(OWL + "imports", ())}
    for sort in (iri(OWL + "Ontology"), iri(SKOS + "ConceptScheme")):
        if found := [term for term, about in said.items() if term[0] == "<" and sort in about.get(_TYPE, ())]:
            return min(found, key=lambda term: (term in imported, term))[1:-1]
    return ""


def _own(entities: dict[str, Entity], name: str) -> set[str]:
    """Tell the terms that an ontology defines from those that it only uses.

    A namespace is its own if it lies under the ontology's IRI, or is the largest, or if most of its terms
    are given a name, a definition or a parent here. Named individuals are its own wherever they lie.
    """
    named = {key: each for key, each in entities.items() if not key.startswith(("_:", *_LANGUAGES))}
    spaces = {
        key: key.rpartition(local_name(key))[0] for key, each in named.items() if each.kind != "individual"
    }
    sizes = Counter(spaces.values())
    described = Counter(
        space
        for key, space in spaces.items()
        if named[key].names or named[key].comments or named[key].parents
    )
    largest = max(sizes.values(), default=0)
    own = {
        space
        for space, size in sizes.items()
        if size == largest or 2 * described[space] > size or (name and space.startswith(name))
    }
    return {key for key in named if key not in spaces or spaces[key] in own}

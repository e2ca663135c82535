"""Concepts, read from whatever describes them: SKOS, SKOS-XL, OWL or OBO."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from urllib.parse import unquote

from wsmeta_rdf.model.concepts import Concept
from wsmeta_rdf.model.namespaces import DCTERMS, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, SKOSXL, WSMETA
from wsmeta_rdf.model.terms import TYPE, NTriples, Term, Triple, iri, literal, local_name, value_of
from wsmeta_rdf.store.store import Store

# Each in order of preference.
LABELS = (SKOS + "prefLabel", SKOSXL + "prefLabel", RDFS + "label")
SYNONYMS = (
    *(scheme + kind for scheme in (SKOS, SKOSXL) for kind in ("altLabel", "hiddenLabel")),
    *(f"{OBO_IN_OWL}has{kind}Synonym" for kind in ("Exact", "", "Related", "Narrow", "Broad")),
)
DEFINITIONS = (
    SKOS + "definition",
    "http://purl.obolibrary.org/obo/IAO_0000115",
    OBO_IN_OWL + "hasDefinition",
    RDFS + "comment",
    DCTERMS + "description",
    SKOS + "scopeNote",
)
PARENTS = (SKOS + "broader", RDFS + "subClassOf", RDFS + "subPropertyOf")
# The objects by which a predicate retires its subject; None for any.
_RETIRED = {
    RDF + "type": {f"<{OWL}DeprecatedClass>", f"<{OWL}DeprecatedProperty>"},
    RDFS + "subClassOf": {f"<{OBO_IN_OWL}ObsoleteClass>"},
    "https://schema.org/supersededBy": None,
    "http://schema.org/supersededBy": None,
}
_EVERYTHING = (OWL + "Thing", RDFS + "Resource")  # As a parent it says nothing.

_TYPING = re.compile(rb"^<([^>]*)> <%btype> <([^>]*)> \.$" % re.escape(RDF).encode(), re.MULTILINE)


def declared(triples: NTriples, *kinds: str) -> set[str]:
    """Return the IRIs that are typed as one of the kinds."""
    wanted = {kind.encode() for kind in kinds}
    return {match[1].decode() for match in _TYPING.finditer(triples) if match[2] in wanted}


def concept_triples(concept: Concept) -> Iterator[Triple]:
    node = iri(concept.iri)
    texts = {
        SKOS + "prefLabel": [concept.label],
        SKOS + "altLabel": concept.synonyms,
        SKOS + "definition": [concept.definition] if concept.definition else [],
        WSMETA + "autocomplete": concept.autocomplete,
        WSMETA + "control": concept.controls,
    }
    links = {
        SKOS + "broader": concept.parents,
        SKOS + "closeMatch": concept.matches,
        WSMETA + "typical": concept.typical,
    }
    yield node, TYPE, iri(SKOS + "Concept")
    yield from ((node, iri(predicate), literal(text)) for predicate in texts for text in texts[predicate])
    yield from ((node, iri(predicate), iri(other)) for predicate in links for other in links[predicate])
    if concept.deprecated:
        yield node, iri(OWL + "deprecated"), literal(True)


def read_concepts(store: Store, iris: Collection[str]) -> dict[str, Concept]:
    """Describe each concept. One that nothing labels goes by the end of its IRI."""
    if not iris:
        return {}
    links: dict[str, dict[str, set[Term]]] = defaultdict(lambda: defaultdict(set))
    texts: dict[str, dict[str, set[Term]]] = defaultdict(lambda: defaultdict(set))
    for concept, predicate, value, text in store.select("concepts", concept=iris):
        if value[0] == "<":
            links[concept[1:-1]][predicate[1:-1]].add(value)
        if text or value[0] not in "<_":
            texts[concept[1:-1]][predicate[1:-1]].add(text or value)
    for narrower, broader in store.select("narrower"):
        if narrower[1:-1] in links and broader[0] == "<":
            links[narrower[1:-1]][SKOS + "broader"].add(broader)
    return {iri: _concept(iri, texts[iri], links[iri]) for iri in sorted(iris)}


def _concept(iri: str, texts: dict[str, set[Term]], links: dict[str, set[Term]]) -> Concept:
    def said(*predicates: str) -> tuple[str, ...]:
        terms = (term for predicate in predicates for term in sorted(texts[predicate], key=english_first))
        return tuple(dict.fromkeys(filter(None, (" ".join(value_of(term).split()) for term in terms))))

    def linked(*predicates: str) -> tuple[str, ...]:
        return tuple(
            sorted(
                {term[1:-1] for predicate in predicates for term in links[predicate]} - {iri, *_EVERYTHING}
            )
        )

    label = next(iter(said(*LABELS)), unquote(local_name(iri)))
    return Concept(
        iri=iri,
        label=label,
        synonyms=tuple(text for text in said(*LABELS, *SYNONYMS) if text != label),
        definition=next(iter(said(*DEFINITIONS)), ""),
        parents=linked(*PARENTS),
        matches=linked(SKOS + "exactMatch", SKOS + "closeMatch"),
        autocomplete=said(WSMETA + "autocomplete"),
        controls=said(WSMETA + "control"),
        typical=linked(WSMETA + "typical"),
        deprecated=is_deprecated(texts[OWL + "deprecated"], links),
    )


def is_deprecated(flags: Iterable[Term], links: Mapping[str, Collection[Term]]) -> bool:
    """Judge a term by its values for owl:deprecated, and by its objects under each predicate."""
    return any(value_of(flag).strip().lower() in ("true", "1") for flag in flags) or any(
        links.get(predicate) and (marks is None or not marks.isdisjoint(links[predicate]))
        for predicate, marks in _RETIRED.items()
    )


def english_first(term: Term) -> tuple[int, Term]:
    language = term.rpartition('"')[2]
    return (
        0 if language == "@en" else 1 if language.startswith("@en-") else 3 if language[:1] == "@" else 2
    ), term

"""Correspondences between the terms of two vocabularies, with all that their files said about them.

Whatever is not a field of a record is a *slot*: a pair of a name and a text. The name is one of SSSOM's
(https://mapping-commons.github.io/sssom/) or else the IRI of an extension property. A slot with several
values occurs once for each. References to entities are whole IRIs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from wsmeta_rdf.model.namespaces import OWL, RDF, RDFS, SKOS, SSSOM, WSMETA, XSD

Slots = tuple[tuple[str, str], ...]

SEMAPV = "https://w3id.org/semapv/vocab/"
LINKML = "https://w3id.org/linkml/"
UNDEFINED = "http://sssom.invalid/"  # SSSOM's namespace for an extension slot that nobody defined.
BUILT_IN_PREFIXES = {
    **{"owl": OWL, "rdf": RDF, "rdfs": RDFS, "skos": SKOS, "xsd": XSD},
    **{"semapv": SEMAPV, "sssom": SSSOM, "linkml": LINKML},
}
NO_TERM = (SSSOM + "NoTermFound", SSSOM + "NoMapping")  # The second is the name in early drafts.
LITERAL_TYPE = "rdfs literal"

# The Alignment format (https://moex.gitlabpages.inria.fr/alignapi/format.html) and EDOAL.
ALIGN = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
OTHER_RELATION = "https://w3id.org/wsmeta/relation#"  # Then a relation's own symbol, percent-encoded.
RELATIONS = {
    "=": SKOS + "exactMatch",
    "<": SKOS + "broadMatch",
    ">": SKOS + "narrowMatch",
    "%": OWL + "disjointWith",
    "InstanceOf": RDF + "type",
}
SYMBOLS = {predicate: symbol for symbol, predicate in RELATIONS.items()}
SYMBOLS |= {OWL + name: "=" for name in ("equivalentClass", "equivalentProperty", "sameAs")}
SYMBOLS |= {RDFS + name: "<" for name in ("subClassOf", "subPropertyOf")}
SCORE = "https://w3id.org/wsmeta/score#"  # Then the name of one of the matchers behind a mapping.
EDOAL_TYPES = {
    "Class": "owl class",
    "Relation": "owl object property",
    "Property": "owl data property",
    "Instance": "owl named individual",
}
EXPRESSION = {"subject": WSMETA + "subjectExpression", "object": WSMETA + "objectExpression"}  # EDOAL XML.
OTHER_XML = WSMETA + "alignmentXml"  # A structured element that has no slot of its own.
CELL_ID = WSMETA + "cellId"


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# In the order of the specification.
ROW_SLOTS = _names("""
    record_id subject_id subject_label subject_category predicate_id predicate_label predicate_modifier
    object_id object_label object_category mapping_justification author_id author_label reviewer_id
    reviewer_label creator_id creator_label license subject_type subject_source subject_source_version
    object_type object_source object_source_version predicate_type mapping_provider mapping_source
    mapping_cardinality cardinality_scope mapping_tool mapping_tool_id mapping_tool_version mapping_date
    publication_date review_date confidence reviewer_agreement curation_rule curation_rule_text
    subject_match_field object_match_field match_string subject_preprocessing object_preprocessing
    similarity_score similarity_measure see_also issue_tracker_item other comment""")
SET_SLOTS = _names("""
    sssom_version mapping_set_id mapping_set_version mapping_set_source mapping_set_title
    mapping_set_description mapping_set_confidence creator_id creator_label license subject_type
    subject_source subject_source_version object_type object_source object_source_version predicate_type
    mapping_provider cardinality_scope mapping_tool mapping_tool_id mapping_tool_version mapping_date
    publication_date subject_match_field object_match_field subject_preprocessing object_preprocessing
    similarity_measure curation_rule curation_rule_text see_also issue_tracker other comment""")
FIELDS = _names("subject_id predicate_id object_id predicate_modifier confidence")  # Never among the slots.
MULTIVALUED = _names("""
    mapping_set_source author_id author_label reviewer_id reviewer_label creator_id creator_label
    cardinality_scope curation_rule curation_rule_text subject_match_field object_match_field match_string
    subject_preprocessing object_preprocessing see_also""")
REFERENCES = _names("""
    record_id mapping_justification author_id reviewer_id creator_id subject_source object_source
    mapping_source mapping_tool_id curation_rule subject_match_field object_match_field
    subject_preprocessing object_preprocessing issue_tracker_item""")


def values(slots: Slots, name: str) -> list[str]:
    return [value for key, value in slots if key == name]


def _by_name(slots: Slots) -> Slots:
    """Records that say the same are equal. The values of one slot keep their order."""
    return tuple(sorted(slots, key=itemgetter(0)))


@dataclass(frozen=True, slots=True)
class Correspondence:
    subject: str  # An IRI; "" for a literal (then see `subject_label`) or an `EXPRESSION`.
    predicate: str
    object: str
    confidence: float | None = None
    negated: bool = False
    slots: Slots = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "slots", _by_name(self.slots))

    @property
    def asserted(self) -> bool:
        """Whether it says that two things correspond, rather than that they do not or that none was found."""
        return not self.negated and self.subject not in NO_TERM and self.object not in NO_TERM


@dataclass(frozen=True, slots=True)
class Extension:
    """How a SSSOM file names an extension property."""

    name: str
    property: str
    type_hint: str = ""

    def holds_references(self) -> bool:
        return self.type_hint.casefold() == LINKML + "uriorcurie"


@dataclass(frozen=True, slots=True)
class MappingSet:
    correspondences: tuple[Correspondence, ...] = ()
    slots: Slots = ()
    prefixes: tuple[tuple[str, str], ...] = ()  # Each prefix with its namespace.
    extensions: tuple[Extension, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "slots", _by_name(self.slots))


def merge(sets: Sequence[MappingSet]) -> tuple[MappingSet, list[str]]:
    """Return one set, and a warning of what it cannot keep.

    What all the sets say stays with the set. What only some say moves to their correspondences, if a
    correspondence has such a slot.
    """
    names = dict.fromkeys(name for one in sets for name, _ in one.slots)
    differing = [name for name in names if len({tuple(values(one.slots, name)) for one in sets}) > 1]
    moved = {name: name for name in differing if name in ROW_SLOTS} | {"mapping_set_id": "mapping_source"}
    correspondences = []
    for one in sets:
        inherited = [(moved[name], value) for name, value in one.slots if name in differing and name in moved]
        for row in one.correspondences:
            missing = [slot for slot in inherited if not values(row.slots, slot[0])]
            correspondences.append(replace(row, slots=(*row.slots, *missing)) if missing else row)
    shared = [slot for one in sets[:1] for slot in one.slots if slot[0] not in differing]
    prefixes = dict.fromkeys(prefix for one in sets for prefix in one.prefixes)
    extensions = dict.fromkeys(extension for one in sets for extension in one.extensions)
    lost = [name for name in differing if name not in moved]
    warnings = [f"the sets differ in {', '.join(lost)}, which one file holds only once; left out"] * bool(
        lost
    )
    return MappingSet(tuple(correspondences), tuple(shared), tuple(prefixes), tuple(extensions)), warnings

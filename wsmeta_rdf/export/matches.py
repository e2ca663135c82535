"""A matcher's alignment as a mapping set, for SSSOM and the Alignment format, or as axioms."""

from collections.abc import Iterator

from wsmeta_rdf.model.mappings import RELATIONS, SCORE, SEMAPV, Correspondence, Extension, MappingSet
from wsmeta_rdf.model.matches import Alignment, Match, axiom
from wsmeta_rdf.model.namespaces import OWL, WSMETA, XSD
from wsmeta_rdf.model.terms import TYPE, Triple, iri, literal, reify
from wsmeta_rdf.version import __version__


def mapping_set(alignment: Alignment) -> MappingSet:
    def row(match: Match) -> Correspondence:
        how = "ManualMappingCuration" if match.claim in alignment.accepted else "CompositeMatching"
        slots = (
            ("subject_label", alignment.labels[match.source]),
            ("object_label", alignment.labels[match.target]),
            ("mapping_justification", SEMAPV + how),
            *((SCORE + name, f"{score:.4f}") for name, score in sorted(match.scores.items())),
        )
        return Correspondence(
            match.source, RELATIONS[match.relation], match.target, round(match.weight, 4), slots=slots
        )

    names = sorted({name for match in alignment.selected for name in match.scores})
    return MappingSet(
        tuple(map(row, alignment.selected)),
        slots=(
            ("subject_source", alignment.source),
            ("object_source", alignment.target),
            ("mapping_tool", f"wsmeta {alignment.method}"),
            ("mapping_tool_version", __version__),
        ),
        prefixes=(("score", SCORE),) if names else (),
        extensions=tuple(
            Extension("score_" + name.replace("-", "_"), SCORE + name, XSD + "double") for name in names
        ),
    )


def axiom_triples(alignment: Alignment, skos: bool) -> Iterator[Triple]:
    """State each match: in OWL between two terms of a kind that OWL has an axiom for, and else in SKOS.

    A guess also has a `wsmeta:Prediction` with its confidence.
    """
    yield "_:alignment", TYPE, iri(OWL + "Ontology")
    yield "_:alignment", TYPE, iri(WSMETA + "Export")
    for number, match in enumerate(alignment.selected):
        kinds = () if skos else (alignment.kinds[match.source], alignment.kinds[match.target])
        yield (triple := axiom(match.claim, set(kinds)))
        if match.claim not in alignment.accepted:
            yield from reify(node := f"_:guess{number}", triple)
            yield node, TYPE, iri(WSMETA + "Prediction")
            yield node, iri(WSMETA + "confidence"), literal(float(match.weight))

from dataclasses import replace

import pyoxigraph as ox

from tests.mapping_samples import ALIGNMENT_FILE, SSSOM_FILE, A, B, lift
from wsmeta_rdf.export.alignment import write_alignment
from wsmeta_rdf.export.sssom import write_sssom
from wsmeta_rdf.model.mappings import OTHER_XML, Correspondence, MappingSet, values
from wsmeta_rdf.model.namespaces import SKOS

PLAIN = Correspondence(A + "x", SKOS + "exactMatch", B + "index.php?a=1&b=2", 0.5)


def test_sssom_round_trips():
    original = lift(SSSOM_FILE).mappings
    written, warnings = write_sssom([original])
    assert replace(lift(written).mappings, prefixes=original.prefixes) == original
    assert warnings == ()


def test_an_alignment_round_trips_as_valid_rdf():
    original = lift(ALIGNMENT_FILE).mappings
    written, warnings = write_alignment([original])
    assert (lift(written).mappings, warnings) == (original, ())
    assert list(ox.parse(written, ox.RdfFormat.RDF_XML))


def test_sssom_gets_what_it_requires():
    lines = write_sssom([MappingSet((PLAIN,))])[0].decode().splitlines()
    assert {f"#  b: {B}", "#license: https://w3id.org/sssom/license/unspecified"} <= set(lines)
    assert any(line.startswith("#mapping_set_id: https://") for line in lines)
    assert lines[-1] == "a:x\tskos:exactMatch\tb:index.php?a=1&b=2\tsemapv:UnspecifiedMatching\t0.5"


def test_what_the_alignment_format_cannot_hold_is_counted():
    original = lift(SSSOM_FILE).mappings
    written, warnings = write_alignment([original])
    kept = lift(written).mappings
    assert kept.correspondences == tuple(original.correspondences[index] for index in (0, 4, 5))
    assert kept.slots == original.slots
    assert [warning.split(" mappings")[0] for warning in warnings] == [
        "negated",
        '"no term found"',
        "literal",
    ]


def test_what_sssom_cannot_hold_is_counted():
    awkward = replace(PLAIN, confidence=1.04, slots=(("mapping_date", "May"), ("subject_label", "=1+1")))
    written, warnings = write_sssom([MappingSet((awkward, lift(ALIGNMENT_FILE).mappings.correspondences[1]))])
    assert written.decode().splitlines()[-1].split("\t")[1::4] == ["'=1+1", "1.0"]
    for warning, topic in zip(
        warnings, ("ext_mapping_date", "outside 0 to 1", "EDOAL", "formulas"), strict=True
    ):
        assert topic in warning
        assert warning.endswith(": 1")


def test_merged_sets_keep_their_own_meaning():
    first = MappingSet((PLAIN,), (("license", "urn:x:1"), ("mapping_set_title", "One")), (("p", A),))
    second = MappingSet((PLAIN,), (("license", "urn:x:2"),), (("p", B),))
    written, (warning,) = write_sssom([first, second])
    rows = lift(written).mappings.correspondences
    assert [(row.subject, row.object, values(row.slots, "license")) for row in rows] == [
        (PLAIN.subject, PLAIN.object, [licence]) for licence in ("urn:x:1", "urn:x:2")
    ]
    assert "mapping_set_title" in warning


def test_text_in_a_slot_never_becomes_markup():
    slots = ((OTHER_XML, "</Cell><Cell>"), ("comment", "</sssom:comment>\x01"))
    written, warnings = write_alignment([MappingSet((replace(PLAIN, slots=slots),))])
    assert lift(written).mappings.correspondences == (
        replace(PLAIN, slots=(("comment", "</sssom:comment>\ufffd"),)),
    )
    assert len(warnings) == 2


def test_prefixed_names_are_ascii_and_stand_for_the_same_iri():
    entities = [A + "Río", A + "Café", B, B + "a:b", "urn:x:1", "http://example.org"]
    written, _ = write_sssom([MappingSet(tuple(replace(PLAIN, subject=entity) for entity in entities))])
    assert all(line.isascii() for line in written.splitlines() if not line.startswith(b"#"))
    assert [one.subject for one in lift(written).mappings.correspondences] == entities

from contextlib import suppress
from urllib.parse import quote

import pyoxigraph as ox
import pytest
from hypothesis import given, settings

from tests.damage import damaged
from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.vocabulary import lift_vocabulary_table
from wsmeta_rdf.model.terms import from_ntriples, local_name, value_of

TABLE = b"""Label,IRI,Parent,Synonyms,Definition
City,,place,"town, municipality, City",A large town
Place,http://example.org/t#Place,schema:Place,"site, spot|location",
Port,,http://example.org/t#Place; City,,
"""


def lift(data):
    return lift_vocabulary_table(data, lambda label: "urn:c:" + quote(label))


def test_a_table_becomes_skos():
    place = "http://example.org/t#Place"
    assert [
        (value_of(s), local_name(value_of(p)), value_of(o)) for s, p, o in from_ntriples(lift(TABLE))
    ] == [
        ("urn:c:City", "type", concept := "http://www.w3.org/2004/02/skos/core#Concept"),
        ("urn:c:City", "prefLabel", "City"),
        ("urn:c:City", "altLabel", "town"),
        ("urn:c:City", "altLabel", "municipality"),
        ("urn:c:City", "definition", "A large town"),
        ("urn:c:City", "broader", place),
        (place, "type", concept),
        (place, "prefLabel", "Place"),
        (place, "altLabel", "site, spot"),
        (place, "altLabel", "location"),
        (place, "broader", "https://schema.org/Place"),
        ("urn:c:Port", "type", concept),
        ("urn:c:Port", "prefLabel", "Port"),
        ("urn:c:Port", "broader", place),
        ("urn:c:Port", "broader", "urn:c:City"),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no rows"),
        ("a,,\nb,,c", "row 3: the parent 'c' is not a label"),
        ("a,,b\nb,,a", r"circle: '.' \(row .\) under '.' \(row .\) under"),
        ("a,,a", r"'a' \(row 2\) under 'a' \(row 2\)"),
        ("a b,,\nA  B,,", "rows 2 and 3 are both"),
        ("a,urn:x:1,\nb,urn:x:1,", "rows 2 and 3 have the IRI urn:x:1"),
        ("a,http://e.org/a b,\nb,17,\nc,ex:c,", "row 2: .* IRI.*\nrow 3: '17'.*\nrow 4: 'ex:c'"),
        (",urn:x:1,", "row 2 has no label"),
    ],
)
def test_a_fault_is_named_with_its_rows(rows, message):
    with pytest.raises(InputError, match=message):
        lift(f"label,iri,parent\n{rows}".encode())


@settings(max_examples=150)
@given(damaged([TABLE]))
def test_damage_gives_strict_triples_or_our_error(data):
    with suppress(InputError):
        assert list(ox.parse(lift(data), ox.RdfFormat.N_TRIPLES))

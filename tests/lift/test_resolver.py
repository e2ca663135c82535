import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.model.documents import Document

URL = "http://example.org/schemas/v1/a.xsd"


def write(path, text="it"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def given_folder(tmp_path):
    return write(tmp_path / "given" / "main.wsdl", "main").parent


def follow(folder, reference, is_it=None, also=()):
    resolver = Resolver([folder, *also])
    return resolver.open(reference, read_document(folder / "main.wsdl"), is_it), resolver


@pytest.mark.parametrize(
    "reference",
    ["lib/a b.xsd", "lib/a%20b.xsd#top", ".\\lib\\a b.xsd", " lib/../lib/A B.XSD ", "{uri}", "{path}"],
)
def test_a_file_is_found_however_people_write_its_path(given_folder, reference):
    path = write(given_folder / "lib" / "a b.xsd")
    found, resolver = follow(given_folder, reference.format(uri=path.as_uri(), path=path))
    assert found == Document(str(path), b"it") and not resolver.warnings
    assert resolver.probes[str(path)] == hashlib.sha256(b"it").hexdigest()


@pytest.mark.parametrize(
    "reference",
    ["../given2/a.xsd", "..\\given2\\a.xsd", "%2E%2E/given2/a.xsd", "{uri}", "{path}", "link/a.xsd", "b.xsd"],
)
def test_a_file_outside_is_read_only_if_its_folder_is_allowed(given_folder, reference):
    outside = write(given_folder.with_name("given2") / "a.xsd")
    (given_folder / "link").symlink_to(outside.parent)
    (given_folder / "b.xsd").symlink_to(outside)
    reference = reference.format(uri=outside.as_uri(), path=outside)
    found, resolver = follow(given_folder, reference, lambda _: True)
    assert found is None and not resolver.documents and not any(resolver.probes.values())
    (warning,) = resolver.warnings
    assert "--allow FOLDER" in warning and str(outside.parent) not in warning
    assert resolver.read(outside) is None
    assert follow(given_folder, reference, also=[outside.parent])[0].data == b"it"


def test_a_missing_address_is_named_once(given_folder):
    _, resolver = follow(given_folder, URL)
    resolver.open(URL + "#again", read_document(given_folder / "main.wsdl"))
    (warning,) = resolver.warnings
    assert warning.startswith(URL) and "--fetch" in warning


@pytest.mark.parametrize(
    ("reference", "saved_as"),
    [
        (URL, "a.xsd"),
        (URL, "v1/a.xsd"),
        (URL, "example.org/schemas/v1/a.xsd"),
        ("../../gone/a.xsd", "a.xsd"),
        ("C:\\work\\a.xsd", "a.xsd"),
        ("http://example.org/S.svc?xsd=xsd0", "xsd0.xsd"),
        ("http://example.org/S.svc?xsd=xsd0", "S.svc?xsd=xsd0"),
        ("http://example.org/S?xsd=1", "S_xsd_1.xsd"),
    ],
)
def test_a_namesake_is_taken_only_if_it_is_confirmed(given_folder, reference, saved_as):
    path = write(given_folder / saved_as)
    assert follow(given_folder, reference, lambda found: found.data == b"it")[0].location == str(path)
    assert follow(given_folder, reference)[0] is None
    found, resolver = follow(given_folder, reference, lambda _: False)
    assert found is None and not resolver.documents and resolver.probes[str(path)]


def test_a_document_is_not_its_own_namesake(given_folder):
    assert follow(given_folder, "http://example.org/main.wsdl", lambda _: True)[0] is None


def catalog(path, entries):
    write(path, f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>')


@pytest.mark.parametrize(
    "entries",
    [
        f'<group xml:base=""><uri name="{URL}" uri="my%20copies/a.xsd"/></group>',
        f'<group xml:base="my copies/"><system systemId="{URL}" uri="a.xsd"/></group>',
        '<rewriteURI uriStartString="http://example.org/schemas/v1/" rewritePrefix="my copies/"/>',
        '<uriSuffix uriSuffix="/a.xsd" uri="my copies/a.xsd"/>',
        '<nextCatalog catalog="catalog-v001.xml"/><nextCatalog catalog="my copies/more.xml"/>',
    ],
)
def test_a_catalogue_says_where_the_copy_is(given_folder, entries):
    path = write(given_folder / "my copies" / "a.xsd")
    catalog(given_folder / "catalog-v001.xml", entries)
    catalog(path.with_name("more.xml"), f'<uri name="{URL}" uri="a.xsd"/>')
    assert follow(given_folder, URL)[0].location == str(path)


def test_a_catalogue_cannot_lead_outside(given_folder):
    write(given_folder.parent / "a.xsd")
    catalog(given_folder / "catalog.xml", f'<uri name="{URL}" uri="../a.xsd"/>')
    found, resolver = follow(given_folder, URL)
    assert found is None and "--allow" in resolver.warnings[0]


def test_limits_on_size_and_number(given_folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 4)
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 1)
    with pytest.raises(LimitError, match="larger than"):
        read_document(write(given_folder / "big.xsd", "12345"))
    found, resolver = follow(given_folder, "big.xsd")
    assert found is None and "larger than" in resolver.warnings[0]
    resolver.read(write(given_folder / "a"))
    with pytest.raises(LimitError, match="more than 1 files"):
        resolver.read(write(given_folder / "b"))


def test_a_folder_is_no_document(given_folder):
    with pytest.raises(InputError, match="not a regular file"):
        read_document(given_folder)


PIECES = st.sampled_from([*"/\\.:?#[\0\ud800é", "..", "%00", "%2F", "http://", "file:", "x" * 300])


@given(st.lists(PIECES, min_size=1, max_size=6).map("".join))
def test_any_reference_gives_a_document_or_one_warning(tmp_path_factory, reference):
    folder = write(tmp_path_factory.getbasetemp() / "references" / "main.wsdl").parent
    found, resolver = follow(folder, reference, lambda _: True)
    assert len(resolver.warnings) == (found is None)

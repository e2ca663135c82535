from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.syntax.xml import parse_xml, root_tag

TEXT = "Le prix du café est en €, déjà réglé"


@pytest.mark.parametrize("before", ["", "\r\n \n"])
@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("declared", ["UTF-8", "utf-16", "ISO-8859-1"])
def test_the_text_survives_an_editor_that_changed_the_encoding(before, saved, declared):
    data = f'{before}<?xml version="1.0" encoding="{declared}"?>\n<a xmlns="urn:x">{TEXT}</a>'.encode(saved)
    assert (parse_xml(data).text, root_tag(data)) == (TEXT, "{urn:x}a")


def test_a_declared_encoding_holds_after_blank_lines():
    assert (
        parse_xml('\n<?xml version="1.0" encoding="Shift_JIS"?><a>日本語</a>'.encode("sjis")).text == "日本語"
    )


def test_an_error_gives_the_line_that_an_editor_shows():
    with pytest.raises(InputError, match=r"line 5.*mismatch"):
        parse_xml(b'\n\n<?xml version="1.0"?>\n<a>\n<b></a>')


def test_undeclared_prefixes_pass_but_do_not_hide_damage():
    root = parse_xml(b'<a xmlns:t=" not a URI"><xs:any-thing/><odd:b/></a>')
    assert [child.tag for child in root] == ["{http://www.w3.org/2001/XMLSchema}any-thing", "odd:b"]
    with pytest.raises(InputError, match="mismatch"):
        parse_xml(b"<a>" + b"<odd:b/>" * 300 + b"<c></a>")


def test_internal_entities_are_expanded():
    assert parse_xml(b"<!DOCTYPE a [<!ENTITY e 'text'>]><a b='&e;'/>").get("b") == "text"


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY e SYSTEM "{text}">]', 'SYSTEM "{dtd}"', '[<!ENTITY % p SYSTEM "{dtd}">%p;]']
)
def test_external_entities_are_never_read(tmp_path, doctype):
    (tmp_path / "text").write_text("private")
    (tmp_path / "dtd").write_text('<!ENTITY e "private">')
    doctype = doctype.format(text=(tmp_path / "text").as_uri(), dtd=(tmp_path / "dtd").as_uri())
    with pytest.raises(InputError, match="never read"):
        parse_xml(f"<!DOCTYPE a {doctype}><a>&e;</a>".encode())


def test_limits_on_entities_and_nesting():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(LimitError, match="amplification"):
        parse_xml(f'<!DOCTYPE a [<!ENTITY e0 "text">{entities}]><a>&e9;</a>'.encode())
    assert parse_xml(b"<a>" * 256 + b"</a>" * 256).tag == "a"
    with pytest.raises(LimitError, match="depth"):
        parse_xml(b"<a>" * 258 + b"</a>" * 258)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"<!--" + b" " * 9000 + b"--><a><b></a>", "a"),
        (b"<wsdl:definitions>", "{http://schemas.xmlsoap.org/wsdl/}definitions"),
        (b"<http://example.org/s> <urn:p> 1 .", None),
        (b'{"a": 1}', None),
        (b"", None),
    ],
)
def test_root_tag(data, expected):
    assert root_tag(data) == expected


PIECES = [b"<", b">", b"a", b":", b"&", b"\0", b"\xff\xfe", b"<?xml ", b"<a>", b"</a>", b"<xs:", b"/>"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map(b"".join))
def test_what_parses_has_that_root_tag(data):
    tag = root_tag(data)
    with suppress(InputError):
        assert tag in (parse_xml(data).tag, None)

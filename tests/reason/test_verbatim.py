import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reason.owl_support import triples, turtle
from wsmeta_rdf.reason import dictionary
from wsmeta_rdf.reason.closure import Sources
from wsmeta_rdf.reason.verbatim import _PLAIN

GOOD = turtle(':a :p "two words . ", "é\\n"@fr, 1, <http://example.org/a#b>, [ :p :a ] .')
PARSED = turtle(":from :the :parser .")


def read(folder, **contents):
    sources = Sources()
    for name, content in contents.items():
        (folder / name).write_bytes(content)
        if not sources.add_verbatim(name, folder / name):
            sources.add(name, PARSED)
    return sources.close()


@pytest.mark.parametrize("block", [7, 1 << 18])
def test_canonical_ntriples_skip_the_parser(tmp_path, monkeypatch, block):
    monkeypatch.setattr(dictionary, "_BLOCK", block)
    assert read(tmp_path, a=GOOD).premises() == GOOD


@pytest.mark.parametrize(
    "line",
    [
        *(b"\n", b"# a comment here .\n", b"<a:s> <a:p> <a:o> . # and one here .\n"),
        *(b"<a:s> <a:p> <a:o> .", b"<a:s> <a:p> <a:o> .\r\n", b"<a:s> <a:p> <a:o> ;\n"),
        *(b"<a:s>\t<a:p> <a:o> .\n", b"<a:s>  <a:p> <a:o> .\n", b"<a:s> <a:p> <a:o> <a:g> .\n"),
        *(b"<s> <a:p> <a:o> .\n", b"<a:s> <a:p> <http://a/b c> .\n", b"<a:s> a <a:o> .\n"),
        *(b'"s" <a:p> <a:o> .\n', b"<a:s> _:p <a:o> .\n", b"<a:s> <a:p> cell .\n", b"<a:s> <a:p> . .\n"),
        *(b'<a:s> <a:p> "\\u0041" .\n', b'<a:s> <a:p> "\xe9" .\n', b'<a:s> <a:p> "a"@EN .\n'),
        b'<a:s> <a:p> "a"^^<http://www.w3.org/2001/XMLSchema#string> .\n',
        b"<a:s> <http://www.w3.org/2002/07/owl#imports> <a:o> .\n",
    ],
)
def test_anything_else_goes_to_the_parser_and_leaves_no_trace(tmp_path, line):
    assert read(tmp_path, a=GOOD + line).premises() == PARSED
    assert read(tmp_path, a=GOOD + line, b=GOOD).premises() == PARSED + GOOD


def test_two_files_never_share_a_blank_node(tmp_path):
    assert triples(read(tmp_path, a=GOOD, b=GOOD).premises()) == triples(GOOD + PARSED)


@given(
    st.from_regex(
        _PLAIN.pattern.replace(b"++", b"+").replace(b"*+", b"*").replace(b"?+", b"?"), fullmatch=True
    )
)
def test_what_is_taken_for_plain_is_what_the_parser_would_write(line):
    text = b"<a:s> <a:p> %b .\n" % line[:-1]
    assert ox.serialize(ox.parse(text, ox.RdfFormat.N_TRIPLES), format=ox.RdfFormat.N_TRIPLES) == text

"""Which RDF syntax some bytes are in, judged by how they start."""

import codecs
import gzip
import io
import json
import re
import zlib
from contextlib import suppress

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.model.namespaces import OWL, RDF

RDF_XML, OWL_XML, FUNCTIONAL, JSON_LD = "RDF/XML", "OWL/XML", "OWL functional syntax", "JSON-LD"
TURTLE, TRIG, N_TRIPLES, N_QUADS = "Turtle", "TriG", "N-Triples", "N-Quads"

MAX_UNZIPPED_BYTES = 1 << 30
_GZIP = b"\x1f\x8b"
_HEAD_BYTES = 1 << 16

_SPACE = r"(?:\s++|#[^\r\n]*+)*+"
_ABSOLUTE = r"<(?:[A-Za-z][\w+.-]*://|urn:|mailto:|tag:|file:)[^<>\r\n]*+>"
_NODE = r"(?:<[^<>\r\n]*+>|_:[\w.-]*\w)"
_PREDICATE = r"<[A-Za-z][\w+.-]*:[^<>\s]*+>"
_STRING = r'"(?:[^"\\\r\n]|\\.)*+"(?:@[\w-]++|\^\^<[^<>\r\n]*+>)?'
_SPARQL = (
    r"(?:SELECT|ASK|CONSTRUCT|DESCRIBE|INSERT|DELETE|WITH|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY)(?![\w:-])"
)
_DIRECTIVE = rf"(?:@?(?:PREFIX\s*+[\w.-]*+:|BASE)\s*+<[^<>\r\n]*+>|@?VERSION\s*+{_STRING})\s*+\.?{_SPACE}"
_GRAPH = rf"(?:GRAPH\s++)?(?:{_NODE}|[\w.-]*+:[\w.-]*+)?\s*+\{{"
_STARTS = [
    (None, rf"(?i:(?:{_DIRECTIVE})++{_SPARQL})"),
    (TRIG, rf"(?i:(?:{_DIRECTIVE})++{_GRAPH}|{_GRAPH}{_SPACE}{_NODE}\s*+(?:a\s|{_NODE}))"),
    (TURTLE, rf"(?i:{_DIRECTIVE})|@prefix\s++[\w.-]*+:?\s*+<"),
    (N_QUADS, rf"{_NODE}[ \t]*+{_PREDICATE}[ \t]*+(?:{_NODE}|{_STRING})[ \t]*+{_NODE}[ \t]*+\."),
    (N_TRIPLES, rf"{_NODE}[ \t]*+{_PREDICATE}[ \t]*+(?:{_NODE}|{_STRING})[ \t]*+\."),
    (TURTLE, rf"(?:{_NODE}|\[\s*+\]?)\s*+(?:{_ABSOLUTE}|a\s++{_NODE}\s*+[.;,\]])"),
    (TURTLE, rf"{_ABSOLUTE}\s*+(?:a\s++[\w.-]*+:|[\w.-]*+:\w|<)"),
    (TURTLE, rf"{_NODE}\s++{_NODE}\s++(?:{_NODE}|{_STRING})\s*+[.;,](?:\s|\Z)"),
    (
        FUNCTIONAL,
        rf"Prefix\s*+\(\s*+[\w.-]*+:\s*+=\s*+<|Ontology\s*+\({_SPACE}(?:<|\)\s*+\Z|[A-Z]\w++\s*+\()",
    ),
    (JSON_LD, r'\[?\s*+\{\s*+"@(?:context|id|graph)"\s*+:'),
]
_JSON_LD_KEYS = ("@context", "@id", "@graph")
_XML_START = re.compile(r"<(?![?!])[^>]*>?")
_NAMES_A_NODE = re.compile(r"\srdf:(?:about|ID|nodeID)\s*=")


def rdf_syntax(data: bytes) -> str | None:
    """Return the name of the syntax that a file, damaged or not, is written in; None if it is not RDF.

    >>> rdf_syntax(b"PREFIX : <urn:x:> :a :b :c ."), rdf_syntax(b"PREFIX : <urn:x:> ASK { :a :b :c }")
    ('Turtle', None)
    """
    if data.startswith(_GZIP):
        try:
            data = zlib.decompressobj(wbits=31).decompress(data[: 2 * _HEAD_BYTES], _HEAD_BYTES)
        except zlib.error:
            return None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8-sig"  # Only ASCII matters here.
    head = data[:_HEAD_BYTES].decode(encoding, "replace")
    head = re.sub(_SPACE, "", head, count=1)
    for syntax, start in _STARTS:
        if re.match(start, head):
            return syntax
    if head.startswith(("{", "[")):
        return JSON_LD if _has_json_ld_key(data.decode(encoding, "replace")) else None
    return _xml_syntax(data, head) if head.lstrip("\0").startswith("<") else None


def unzip(data: bytes) -> bytes:
    """Return what gzipped data holds, and other data as it is."""
    if not data.startswith(_GZIP):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            content = file.read(MAX_UNZIPPED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged ({error}); copy or compress the file again") from None
    if len(content) > MAX_UNZIPPED_BYTES:
        raise LimitError(
            f"it unpacks to more than {MAX_UNZIPPED_BYTES >> 20} MB; split it into smaller files"
        )
    return content


def _has_json_ld_key(text: str) -> bool:
    """Only a key at the top counts: API descriptions quote JSON-LD in their examples."""
    if any(f'"{key}"' in text for key in _JSON_LD_KEYS):
        with suppress(ValueError, RecursionError):
            top = json.loads(text)
            nodes = top if isinstance(top, list) else [top]
            return any(isinstance(node, dict) and key in node for node in nodes for key in _JSON_LD_KEYS)
    return False


def _xml_syntax(data: bytes, head: str) -> str | None:
    from wsmeta_rdf.syntax.xml import root_tag

    tag = root_tag(data)
    found = _XML_START.search(re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", head))
    start = found[0] if found else ""
    if tag == f"{{{RDF}}}RDF" or start.startswith("<rdf:RDF") or _NAMES_A_NODE.search(start):
        return RDF_XML
    if tag == f"{{{OWL}}}Ontology" or (tag is None and start.startswith("<Ontology") and OWL in start):
        return OWL_XML
    return None

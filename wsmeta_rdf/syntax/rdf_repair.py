"""Turning what a lenient parser gives into triples that every strict parser reads."""

import hashlib
import re
from collections.abc import Callable, Iterable
from urllib.parse import quote

import pyoxigraph as ox

from wsmeta_rdf.model.namespaces import RDF, XSD
from wsmeta_rdf.model.terms import NTriples, literal

MAX_NESTING = 256  # As libxml2's for XML. Native parsers recurse, and a stack overflow ends the process.

# Where a prefixed name may stand too, only these starts make an IRI.
WHOLE_IRI = re.compile(r"[A-Za-z][\w+.-]*://|(?:urn|tag|mailto|info|doi):")

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_FORBIDDEN = re.compile(
    r'[\x00-\x20"<>\\^`{|}\[\]\x7f-\x9f\ud800-\uf8ff\ufdd0-\ufdef\ufff0-\uffff]|%(?![0-9A-Fa-f]{2})'
)
# A space before an absolute IRI makes a parser take it for a relative one and put the base in front.
_PADDED = re.compile(r"\A\S*[/:]\s+(?=https?://)")
# A literal holds no raw line end, so these two places cannot be inside one.
_BLANK_NODE = re.compile(rb'_:((?<![^\n]_:)[^ ]++|(?<=> _:)[^ "]++(?= \.\n))')
_UNTYPED = (XSD + "string", RDF + "langString", RDF + "dirLangString")


def is_iri(value: str) -> bool:
    """Tell whether this is a valid, absolute IRI."""
    try:
        ox.NamedNode(value)
    except ValueError:
        return False
    return True


def resolve_iri(reference: str, base: str) -> str:
    """Resolve by RFC 3986, for any scheme: `urljoin` knows only a few. The result may need repair."""
    reference = reference.strip()
    if _SCHEME.match(reference):
        return reference
    line = f"<{_encode(reference)}> a <{RDF}> ."
    return str(next(ox.parse(line, ox.RdfFormat.TURTLE, base_iri=base, lenient=True)).subject)[1:-1]


def label_blank_nodes(triples: NTriples, seed: Callable[[], str]) -> NTriples:
    """Number the blank nodes in order of appearance, after a hash of `seed()`."""
    if b"_" not in triples or len(parts := _BLANK_NODE.split(triples)) == 1:
        return triples
    stem = hashlib.sha256(seed().encode()).hexdigest()[:16].encode()
    labels = {old: b"_:b%bn%d" % (stem, number) for number, old in enumerate(dict.fromkeys(parts[1::2]))}
    parts[1::2] = map(labels.__getitem__, parts[1::2])
    return b"".join(parts)


class Repairs:
    """Mends the terms of one document, with one warning for each distinct fault.

    `delimited` says that IRIs stood between angle brackets. One that holds a bracket or a line end
    then shows a missing `>`, and mending it would hide the statements that it swallowed.
    """

    def __init__(self, base: str, delimited: bool = False) -> None:
        self.base = base
        self.delimited = delimited
        self.warnings: dict[str, None] = {}
        self._iris: dict[str, str] = {}

    def warn(self, message: str) -> None:
        self.warnings[message] = None

    def text(self, data: bytes) -> str:
        """Decode a syntax that should be UTF-8."""
        from wsmeta_rdf.syntax.encoding import decode

        text = decode(data)
        if data.isascii() or data.startswith((b"\xff\xfe", b"\xfe\xff")) or data.endswith(text.encode()):
            return text
        self.warn("it is not valid UTF-8 and was read as Windows-1252")
        return text

    def iri(self, value: str) -> str:
        """Return a valid, absolute IRI: trimmed, and percent-encoded where it must be."""
        if value not in self._iris:
            self._iris[value] = value if is_iri(value) else self._mend(value)
        return self._iris[value]

    def triples(self, quads: Iterable[ox.Quad]) -> NTriples:
        lines = []
        for subject, predicate, object_, _ in quads:
            if isinstance(object_, ox.Triple):
                self.warn("statements about RDF 1.2 triple terms are not supported and were left out")
            else:
                lines.append(f"{self._term(subject)} {self._term(predicate)} {self._term(object_)} .\n")
        return "".join(lines).encode()

    def _term(self, term: object) -> str:
        if isinstance(term, ox.NamedNode):
            return f"<{self.iri(term.value)}>"
        if isinstance(term, ox.BlankNode):
            return "_:b" + term.value.encode().hex()  # A lenient parser lets any label through.
        assert isinstance(term, ox.Literal)
        if term.language:
            direction = f"--{term.direction}" if term.direction else ""
            return literal(term.value) + self._language(term.language, direction)
        datatype = term.datatype.value
        return literal(term.value, "" if datatype in _UNTYPED else self.iri(datatype))

    def _language(self, tag: str, direction: str) -> str:
        try:
            mended = ox.Literal("", language=tag.strip().replace("_", "-")).language
        except ValueError:
            self.warn(f"{tag!r} is not a language tag; its text was kept without one")
            return ""
        if mended != tag.lower():
            self.warn(f"the language tag {tag!r} was read as {mended!r}")
        return f"@{mended}{direction}"

    def _mend(self, value: str) -> str:
        if self.delimited and re.search(r"[<\r\n]", value):
            raise SyntaxError("an IRI is not closed")
        start, mark, fragment = _PADDED.sub("", value).strip().partition("#")
        mended = resolve_iri(_encode(start) + mark + _encode(fragment).replace("#", "%23"), self.base)
        if not is_iri(mended):  # The fault is in its structure, such as a port that is not a number.
            scheme = _SCHEME.match(mended)
            stem, rest = (scheme[0], mended[scheme.end() :]) if scheme else ("urn:", mended)
            mended = stem + quote(rest, safe="/%")
        self.warn(f"the IRI {value!r} is not valid and was read as <{mended}>")
        return mended


def _encode(text: str) -> str:
    return _FORBIDDEN.sub(lambda found: quote(found[0], safe="", errors="replace"), text)

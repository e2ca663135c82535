"""Lexical and value spaces of the OWL 2 RL datatypes (Profiles, section 4.2), after XML Schema 1.1."""

import base64
import math
import re
import struct
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

# The name of a value space, and a value in it. The spaces are disjoint: 1 is not 1.0e0 (OWL 2, section 4).
Value = tuple[str, Hashable]

_NAME_START = (
    "A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_NAME_PART = _NAME_START + "\\-.0-9\xb7\u0300-\u036f\u203f\u2040"
_LANGUAGE = "[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*"
_DECIMAL = r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)"
_DAY = "(-?(?:[1-9][0-9]{3,}|0[0-9]{3}))-([0-9]{2})-([0-9]{2})"
_CLOCK = r"T((?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?|24:00:00(?:\.0+)?)"
_ZONE = "(Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))?"
_DAYS_IN_400_YEARS = 146097


@dataclass(frozen=True, slots=True)
class Datatype:
    """The values of `spaces` that pass `test`. `read` raises ValueError outside the lexical space."""

    spaces: tuple[str, ...]
    read: Callable[[str], Value] | None
    test: Callable[[Any], object] | None = None

    def value(self, text: str) -> Value | None:
        """Return what a lexical form denotes, or None if it is ill-typed."""
        try:
            value = self.read(text) if self.read else None
        except ValueError:
            return None
        return value if value and (self.test is None or self.test(value[1])) else None


def _match(pattern: str, text: str) -> re.Match[str]:
    # Indented RDF/XML puts white space round numbers and dates, and XML Schema strips it.
    match = re.fullmatch(pattern, text.strip(" \t\r\n"))
    if match is None:
        raise ValueError(text)
    return match


def _primitive(space: str, pattern: str, convert: Callable[[str], Hashable]) -> Datatype:
    return Datatype((space,), lambda text: (space, convert(_match(pattern, text)[0])))


def _integer(low: float = -math.inf, high: float = math.inf) -> Datatype:
    read = _primitive("number", "[+-]?[0-9]+", Decimal).read
    least, most = Decimal(low), Decimal(high)
    return Datatype(("number",), read, lambda value: least <= value <= most and value == value.to_integral())


def _floating(space: str, layout: str) -> Datatype:
    def bits(text: str) -> bytes:
        # Identity, not IEEE equality: NaN is itself, and -0 is not +0.
        try:
            return struct.pack(layout, float(text))
        except OverflowError:
            return struct.pack(layout, math.copysign(math.inf, float(text)))

    return _primitive(space, f"{_DECIMAL}([eE][+-]?[0-9]+)?|[+-]?INF|NaN", bits)


def _string(pattern: str = "") -> Datatype:
    # Compiled on first use: the classes of XML name characters take milliseconds.
    test = (lambda value: re.fullmatch(pattern, value)) if pattern else None
    return Datatype(("string",), lambda text: ("string", text), test)


def _plain(text: str) -> Value:
    words, marker, tag = text.rpartition("@")
    if not marker:
        raise ValueError(text)
    return ("tagged", (words, _match(_LANGUAGE, tag)[0].lower())) if tag else ("string", words)


def _moment(space: str, clock_pattern: str) -> Callable[[str], Value]:
    pattern = _DAY + clock_pattern + _ZONE

    def read(text: str) -> Value:
        year, month, day, clock, zone = _match(pattern, text).groups()
        era, year_of_era = divmod(int(year), 400)
        days = era * _DAYS_IN_400_YEARS + date(2000 + year_of_era, int(month), int(day)).toordinal()
        hour, minute, second = (clock or "0:0:0").split(":")
        # One instant in two time zones is two values (OWL 2, section 4.7).
        zone = "Z" if zone in ("+00:00", "-00:00") else zone
        return space, ((days * 24 + int(hour)) * 60 + int(minute), Decimal(second), zone)

    return read


def _xml(text: str) -> Value:
    from xml.etree.ElementTree import ParseError, canonicalize

    try:
        return "xml", canonicalize(f"<literal>{text}</literal>", with_comments=True)
    except ParseError as error:
        raise ValueError(text) from error


def _base64(text: str) -> Value:
    return "base64", base64.b64decode("".join(text.split()), validate=True)


SPACES = (
    *("string", "tagged", "uri", "number", "float", "double", "boolean"),
    *("hex", "base64", "dateTime", "date", "xml"),
)

DATATYPES = {
    "rdfs:Literal": Datatype(SPACES, None),
    "rdf:PlainLiteral": Datatype(("string", "tagged"), _plain),
    "rdf:XMLLiteral": Datatype(("xml",), _xml),
    "xsd:decimal": _primitive("number", _DECIMAL, Decimal),
    "xsd:integer": _integer(),
    "xsd:nonNegativeInteger": _integer(low=0),
    "xsd:nonPositiveInteger": _integer(high=0),
    "xsd:positiveInteger": _integer(low=1),
    "xsd:negativeInteger": _integer(high=-1),
    "xsd:long": _integer(-(2**63), 2**63 - 1),
    "xsd:int": _integer(-(2**31), 2**31 - 1),
    "xsd:short": _integer(-(2**15), 2**15 - 1),
    "xsd:byte": _integer(-(2**7), 2**7 - 1),
    "xsd:unsignedLong": _integer(0, 2**64 - 1),
    "xsd:unsignedInt": _integer(0, 2**32 - 1),
    "xsd:unsignedShort": _integer(0, 2**16 - 1),
    "xsd:unsignedByte": _integer(0, 2**8 - 1),
    "xsd:float": _floating("float", "<f"),
    "xsd:double": _floating("double", "<d"),
    "xsd:string": _string(),
    "xsd:normalizedString": _string(r"[^\t\r\n]*"),
    "xsd:token": _string(r"([^ \t\r\n]+( [^ \t\r\n]+)*)?"),
    "xsd:language": _string(_LANGUAGE),
    "xsd:Name": _string(f"[:{_NAME_START}][:{_NAME_PART}]*"),
    "xsd:NCName": _string(f"[{_NAME_START}][{_NAME_PART}]*"),
    "xsd:NMTOKEN": _string(f"[:{_NAME_PART}]+"),
    "xsd:boolean": _primitive("boolean", "true|false|1|0", lambda text: text in ("true", "1")),
    "xsd:hexBinary": _primitive("hex", "([0-9a-fA-F]{2})*", bytes.fromhex),
    "xsd:base64Binary": Datatype(("base64",), _base64),
    "xsd:anyURI": Datatype(("uri",), lambda text: ("uri", text)),
    "xsd:dateTime": Datatype(("dateTime",), _moment("dateTime", _CLOCK)),
    "xsd:dateTimeStamp": Datatype(("dateTime",), _moment("dateTime", _CLOCK), lambda value: value[2]),
}
# OWL 2 lacks xsd:date, so nothing is checked against it. Its values are compared all the same: otherwise
# two birthdays of one person would be concluded to be the same date.
DATE = Datatype(("date",), _moment("date", "()"))

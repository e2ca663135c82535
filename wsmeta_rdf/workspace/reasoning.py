"""Reasoning and proofs, over whichever premises they are given."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.terms import TYPE, NTriples, Term, from_ntriples, iri
from wsmeta_rdf.reason.closure import Closure, Sources, close
from wsmeta_rdf.reason.findings import Inconsistency, Proof, Unsatisfiable
from wsmeta_rdf.syntax.rdf import parse_rdf, write_rdf
from wsmeta_rdf.workspace.hints import first_few
from wsmeta_rdf.workspace.output import write_output
from wsmeta_rdf.workspace.rdf_files import read_rdf_files


@dataclass(frozen=True, slots=True)
class Reasoned:
    asserted: int
    inferred: int
    inconsistencies: tuple[Inconsistency, ...]
    unsatisfiable: tuple[Unsatisfiable, ...]

    @property
    def consistent(self) -> bool:
        return not self.inconsistencies


def close_files(paths: Sequence[str | Path], engine: str) -> Closure:
    sources = Sources()
    for name, triples in read_rdf_files(paths, take=sources.add_verbatim):
        sources.add(name, triples)
    return sources.close(engine)


def report(closure: Closure, trivial: bool, out: Path | None) -> Reasoned:
    """Sum a closure up, and write it unless it is inconsistent: anything follows from a contradiction."""
    if closure.inconsistencies:
        return Reasoned(closure.asserted, closure.count(trivial), closure.inconsistencies, ())
    if out:
        write_output(out, write_rdf(closure.premises() + closure.conclusions(trivial), out))
    return Reasoned(closure.asserted, closure.count(trivial), (), closure.unsatisfiable())


def prove(premises: Mapping[str, NTriples], subject: str, predicate: str, object_: str) -> Proof | None:
    s, p, o = (_term(text.strip(), premises) for text in (subject, predicate, object_))
    return close(premises).prove((s, p, o))


def _term(text: str, premises: Mapping[str, NTriples]) -> Term:
    """Read a term as Turtle writes it, or else as the one IRI of the premises that ends in that name."""
    prefix, colon, name = text.partition(":")
    if text == "a":
        return TYPE
    if text.startswith("_:") or re.fullmatch(r"<[^<>\s]*>", text):
        return text
    if re.match(r"[\"']|[+-]?\.?\d[\d.eE+-]*$|(true|false)$", text):
        return _literal(text)
    if colon and prefix in PREFIXES and _occurs(iri(PREFIXES[prefix] + name), premises, prefix):
        return iri(PREFIXES[prefix] + name)
    if colon and (name.startswith("//") or prefix in ("urn", "tag") or _occurs(iri(text), premises)):
        return iri(text)
    ending = re.compile(rb"[#/:]%b>" % re.escape((name if colon else text).encode(errors="replace")))
    found = sorted(
        {
            data[data.rindex(b"<", 0, match.start()) : match.end()].decode()
            for data in premises.values()
            for match in ending.finditer(data)
        }
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise UsageError(f"{text} could be any of these; give the whole IRI:{first_few(found)}")
    raise UsageError(f"nothing is named {text}; give an IRI, a name that ends one, or a literal in quotes")


def _occurs(term: Term, premises: Mapping[str, NTriples], prefix: str = "") -> bool:
    built_in = prefix in (
        "rdf",
        "rdfs",
        "owl",
        "xsd",
    )  # The rules conclude these without their being asserted.
    return built_in or any(term.encode(errors="replace") in data for data in premises.values())


def _literal(text: str) -> Term:
    prefixes = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())
    try:
        (triple,) = from_ntriples(parse_rdf(f"{prefixes}<urn:s> <urn:p> {text} .".encode(), "urn:").triples)
    except (InputError, ValueError):
        raise UsageError(f'{text} is not a literal, such as "a", "a"@en, 5 or "5"^^xsd:int') from None
    return triple[2]

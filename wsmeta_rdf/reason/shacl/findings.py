"""Says results in plain words. The words come from the shapes, so they are the same for every engine."""

import re
from collections.abc import Collection
from functools import cache

from wsmeta_rdf.model.namespaces import RDFS, SKOS
from wsmeta_rdf.model.terms import NTriples, Term, from_ntriples, local_name, shorten, value_of
from wsmeta_rdf.reason.shacl.paths import Path, path_text, read_path
from wsmeta_rdf.reason.shacl.report import Finding, Result
from wsmeta_rdf.reason.shacl.shapes import Shapes, sh_name
from wsmeta_rdf.reason.shacl.syntax_rules import NODE_KINDS

MAX_SHOWN = 8  # Members of a list.
MAX_TEXT = 120  # Characters of a literal.

# By the parameter that names each component of section 4. `{}` is its value; the subject is the
# value node where the result has one, and otherwise the path.
_WORDS = {
    "class": "is not an instance of {}",
    "datatype": "is not a valid {}",
    "nodeKind": "is not {}",
    "minCount": "has too few values (at least {})",
    "maxCount": "has too many values (at most {})",
    "minExclusive": "is not greater than {}",
    "minInclusive": "is not at least {}",
    "maxExclusive": "is not less than {}",
    "maxInclusive": "is not at most {}",
    "minLength": "is not text of at least {} characters",
    "maxLength": "is not text of at most {} characters",
    "pattern": "does not match {}",
    "languageIn": "is not in one of the languages {}",
    "uniqueLang": "has several values in one language",
    "equals": "is not shared with {}",
    "disjoint": "is also a value of {}",
    "lessThan": "is not less than each value of {}",
    "lessThanOrEquals": "is not at most each value of {}",
    "not": "fits a shape that it must not fit",
    "and": "does not fit every shape of sh:and",
    "or": "fits no shape of sh:or",
    "xone": "does not fit exactly one shape of sh:xone",
    "node": "does not fit {}",
    "qualifiedMinCount": "has too few values of the required shape (at least {})",
    "qualifiedMaxCount": "has too many values of the limited shape (at most {})",
    "closed": "is not allowed, as the shape is closed to that property",
    "hasValue": "lacks the value {}",
    "in": "is not one of {}",
}
_SEVERITIES = {"Violation": 0, "Warning": 1, "Info": 2}
_LABELS = (f"<{RDFS}label>", f"<{SKOS}prefLabel>")
_NUMBER = re.compile(r'"([-+]?[0-9]+)"\^\^xsd:integer|"([-+]?[0-9]*\.[0-9]+)"\^\^xsd:decimal')


def explain(results: list[Result], data: NTriples, shapes: Shapes) -> tuple[Finding, ...]:
    """Return the findings, the gravest first and then by item."""
    items = _name_items({result.focus for result in results}, data)
    path_of = cache(lambda shape: read_path(shapes, shape))
    complaint = cache(lambda shape, component: _complaint(shapes, shape, component))
    findings = []
    for result in results:
        path = result.predicate or path_of(result.shape)
        messages = tuple(sorted(result.messages or shapes.values(result.shape, "message"), key=_preference))
        found = f"{_subject(result, path)} {complaint(result.shape, result.component)}"
        own = " ".join(value_of(messages[0]).split()).rstrip(".") if messages else ""
        findings.append(
            Finding(
                focus=result.focus,
                route=path,
                value=result.value,
                shape=result.shape,
                component=result.component,
                severity=result.severity,
                message=f"{own}: {found}" if own else found,
                item=items[result.focus],
                rule=f"{local_name(value_of(result.severity)).lower()} of {shapes.name(result.shape)}",
                constraint=result.constraint,
                messages=messages,
            )
        )
    return tuple(sorted(findings, key=_order))


def _order(finding: Finding) -> tuple[int, str, Term, Term, Term]:
    rank = _SEVERITIES.get(sh_name(finding.severity), 0)
    return rank, str(finding), finding.focus, finding.shape, finding.value or ""


def _preference(text: Term) -> tuple[bool, bool, Term]:
    """Sort a text without a language first, then English."""
    language = text[text.rindex('"') + 1 :]
    return bool(language), not language.startswith("@en"), text


def _subject(result: Result, path: Path | None) -> str:
    if path is None:
        return "it" if result.value in (None, result.focus) else _show(result.value or "")
    text = path_text(path, shorten)
    return text if result.value is None else f"the value {_show(result.value)} of {text}"


def _complaint(shapes: Shapes, shape: Term, component: Term) -> str:
    name = sh_name(component).removesuffix("ConstraintComponent")
    parameter = name[:1].lower() + name[1:]
    if parameter not in _WORDS:
        return "fails a SPARQL constraint" if name == "SPARQL" else f"fails {shorten(component)}"
    values = shapes.values(shape, parameter)
    if parameter in ("in", "languageIn"):
        members = shapes.members(values[0]) or []
        words = [", ".join([*map(_show, members[:MAX_SHOWN]), *["..."] * (len(members) > MAX_SHOWN)])]
    elif parameter == "nodeKind":
        words = [NODE_KINDS[sh_name(values[0])]]
    elif parameter == "node":
        words = ["the shape of sh:node" if value[0] == "_" else shapes.name(value) for value in values]
    else:
        words = [_show(value) for value in values]
    # A result does not say which of several values of a parameter it is about.
    return _WORDS[parameter].format(words[0] if len(words) == 1 else "each of " + ", ".join(sorted(words)))


def _show(term: Term) -> str:
    if term[0] == "_":
        return "[a blank node]"
    if term[0] == '"' and (end := term.rindex('"')) > MAX_TEXT:
        term = f"{term[:MAX_TEXT]}...{term[end:]}"
    text = shorten(term)
    number = _NUMBER.fullmatch(text)
    return number[1] or number[2] if number else text


def _name_items(nodes: Collection[Term], data: NTriples) -> dict[Term, str]:
    """Name each node by its label too. A blank node's id is in no file, so give a triple that has it."""
    labels: dict[Term, list[Term]] = {}
    clues: dict[Term, list[tuple[int, str]]] = {}
    for subject, predicate, object_ in from_ntriples(data) if nodes else ():
        if subject in nodes:
            if predicate in _LABELS and object_[0] == '"':
                labels.setdefault(subject, []).append(object_)
            elif subject[0] == "_" and object_[0] != "_":
                clues.setdefault(subject, []).append((1, f"with {shorten(predicate)} {_show(object_)}"))
        if object_[0] == "_" and subject[0] == "<" and object_ in nodes:
            clues.setdefault(object_, []).append((0, f"that is the {shorten(predicate)} of {_show(subject)}"))
    names = {}
    for node in nodes:
        name = f"the blank node {min(clues[node])[1]}" if node in clues else _show(node)
        names[node] = f"{_show(min(labels[node], key=_preference))} ({name})" if node in labels else name
    return names

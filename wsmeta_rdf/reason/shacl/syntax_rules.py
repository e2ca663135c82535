"""The syntax rules of SHACL (appendix B) whose breach would make a check silently wrong or void.

The engines differ on ill-formed shapes, and both pass over a misspelt parameter, so this runs first.
"""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.namespaces import XSD
from wsmeta_rdf.model.terms import TYPE, Term, literal, shorten, value_of
from wsmeta_rdf.reason.shacl.paths import read_path
from wsmeta_rdf.reason.shacl.shapes import IMPORTS, Shapes, sh, sh_name

NODE_KINDS = {
    "IRI": "an IRI",
    "BlankNode": "a blank node",
    "Literal": "a literal",
    "BlankNodeOrIRI": "a blank node or an IRI",
    "BlankNodeOrLiteral": "a blank node or a literal",
    "IRIOrLiteral": "an IRI or a literal",
}
TARGETS = ("targetNode", "targetClass", "targetSubjectsOf", "targetObjectsOf", "target")

_COUNT = re.compile(rf'"\+?[0-9]+"\^\^<{re.escape(XSD)}integer>')
_BOOLEAN = re.compile(rf'"(true|false|1|0)"\^\^<{re.escape(XSD)}boolean>')

_KINDS: dict[str, Callable[[Term], object]] = {
    "an IRI": lambda term: term[0] == "<",
    "a literal": lambda term: term[0] == '"',
    "a string": lambda term: term[-1] == '"',
    "a shape": lambda term: term[0] != '"',
    "a whole number, without quotes": _COUNT.fullmatch,
    "true or false, without quotes": _BOOLEAN.fullmatch,
    "a node kind such as sh:IRI": lambda term: sh_name(term) in NODE_KINDS,
    "a term": lambda term: True,
}
_SWITCHES = "closed deactivated uniqueLang qualifiedValueShapesDisjoint"
# What each value must be, whether a shape may have only one, and the parameters.
_VALUES = (
    ("an IRI", False, "targetClass targetSubjectsOf targetObjectsOf class"),
    ("an IRI", False, "equals disjoint lessThan lessThanOrEquals"),
    ("an IRI", True, "datatype severity"),
    ("a literal", False, "message"),
    ("a literal", True, "minInclusive maxInclusive minExclusive maxExclusive"),
    ("a string", True, "pattern flags select ask construct"),
    ("a shape", False, "node not property"),
    ("a shape", True, "qualifiedValueShape"),
    ("a whole number, without quotes", True, "minCount maxCount minLength maxLength"),
    ("a whole number, without quotes", True, "qualifiedMinCount qualifiedMaxCount"),
    ("true or false, without quotes", True, _SWITCHES),
    ("a node kind such as sh:IRI", True, "nodeKind"),
    ("a term", False, "targetNode hasValue and or xone"),
    ("a term", True, "path in languageIn ignoredProperties"),
)
_MEMBERS = {"in": "a term", "languageIn": "a string", "ignoredProperties": "an IRI"}
_MEMBERS |= dict.fromkeys(("and", "or", "xone"), "a shape")
_NEED_A_PATH = ("minCount", "maxCount", "lessThan", "lessThanOrEquals", "uniqueLang")
# The other properties of the SHACL namespace: of paths, forms, reports, SHACL-SPARQL and SHACL-AF.
_OTHERS = """
    inversePath alternativePath zeroOrMorePath oneOrMorePath zeroOrOnePath name description order group
    defaultValue shapesGraph suggestedShapesGraph conforms result detail focusNode resultPath resultMessage
    resultSeverity sourceConstraint sourceConstraintComponent sourceShape value shapesGraphWellFormed sparql
    prefixes declare prefix namespace parameter optional labelTemplate validator nodeValidator
    propertyValidator update target resultAnnotation annotationProperty annotationValue annotationVarName
    expression filterShape nodes intersection union returnType rule condition subject predicate object
"""
_PARAMETERS = [name for _, _, names in _VALUES for name in names.split()]
_KNOWN = {"", *_OTHERS.split(), *_PARAMETERS}


def check_syntax(shapes: Shapes) -> None:
    """Raise InputError for the first rule that the shapes break."""
    known = {*shapes.declared(), *(shape for shape, _ in shapes.uses(*_PARAMETERS, "target"))}
    if not known:
        raise InputError(f"there are no shapes in it; give a file that uses the namespace {sh('')}")
    known.update(shape for _, shape in shapes.uses("property", "node", "not", "qualifiedValueShape"))
    for subject, name in _unknown(shapes):
        if name == "entailment" or name.startswith("js"):
            raise InputError(f"sh:{name} is not supported; remove it from the shapes")
        if subject in known or subject[0] == "_":
            hint = "".join(f" (is it sh:{close}?)" for close in get_close_matches(name, sorted(_KNOWN), 1))
            raise shapes.ill_formed(subject, f"SHACL 1.0 has no sh:{name}{hint}")
    for kind, single, parameters in _VALUES:
        for name in parameters.split():
            for shape, value in shapes.uses(name):
                if not _KINDS[kind](value):
                    raise shapes.ill_formed(shape, f"sh:{name} must be {kind}, not {shorten(value)}")
                if single and len(shapes.values(shape, name)) > 1:
                    raise shapes.ill_formed(shape, f"it has more than one sh:{name}")
    for name, kind in _MEMBERS.items():
        for shape, head in shapes.uses(name):
            members = shapes.members(head)
            if members is None or not all(map(_KINDS[kind], members)):
                raise shapes.ill_formed(shape, f"sh:{name} must be a list, ( ... ), each member {kind}")
    _check_paths(shapes)


def _check_paths(shapes: Shapes) -> None:
    for shape, _ in shapes.uses("path"):
        read_path(shapes, shape)
    for name in _NEED_A_PATH:
        for shape, _ in shapes.uses(name):
            if not shapes.values(shape, "path"):
                raise shapes.ill_formed(shape, f"sh:{name} needs an sh:path beside it")
    for _, shape in shapes.uses("property"):
        if not shapes.values(shape, "path") and not shapes.values(shape, "deactivated"):
            raise shapes.ill_formed(shape, "a value of sh:property needs an sh:path")


def _unknown(shapes: Shapes) -> Iterator[tuple[Term, str]]:
    for name in sorted(set(map(sh_name, shapes.predicates)) - _KNOWN):
        yield from ((subject, name) for subject, _ in shapes.uses(name))


def unchecked(shapes: Shapes) -> Iterator[str]:
    """Yield a warning for each reason why less was checked than the author of the shapes may think."""
    for name in dict.fromkeys(name for _, name in _unknown(shapes)):
        yield f"SHACL 1.0 has no sh:{name}; it was passed over"
    for _, ontology in shapes.pairs(IMPORTS):
        if not shapes.objects(ontology, TYPE) and not shapes.values(ontology, "declare"):
            yield f"the import {value_of(ontology)} was not followed; any shapes in it were not checked"
    for shape, name in ones(shapes):
        yield f'sh:{name} of {shapes.name(shape)} is "1", which SHACL does not take for true; write true'
    if not shapes.classes() and not any(shapes.uses(*TARGETS)):
        yield "no shape has a target such as sh:targetClass, so nothing was checked"


def ones(shapes: Shapes) -> list[tuple[Term, str]]:
    """Return each switch of a shape that is "1": only the term `true` turns one on."""
    one = literal("1", XSD + "boolean")
    return [(shape, name) for name in _SWITCHES.split() for shape, value in shapes.uses(name) if value == one]

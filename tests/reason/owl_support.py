"""Random ontologies, and a slow, literal reading of the rule table to hold the engine to."""

import random
import re
from collections import defaultdict
from itertools import permutations

import pyoxigraph as ox

from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.terms import from_ntriples
from wsmeta_rdf.reason.findings import walk
from wsmeta_rdf.reason.table import TABLE


def term(name):
    """`:a`, `owl:Thing` or `"1"^^xsd:int` as a term."""
    text, marker, name = name.rpartition("^^")
    if name[0] in '?"_':
        return name
    prefix, local = name.split(":")
    return f"{text}{marker}<{PREFIXES.get(prefix, 'urn:x:')}{local}>"


def triple(text):
    return tuple(map(term, text.split(" ", 2)))


def turtle(text):
    head = "".join(f"@prefix {name}: <{PREFIXES[name]}> ." for name in ("rdf", "rdfs", "owl", "xsd"))
    quads = ox.parse(f"{head} @prefix : <urn:x:> . {text}", ox.RdfFormat.TURTLE)
    # The parser's own labels are random, and a seeded test must not be.
    labels = defaultdict(lambda: b"_:b%d" % len(labels))
    return re.sub(
        rb"_:\w+", lambda found: labels[found[0]], ox.serialize(quads, format=ox.RdfFormat.N_TRIPLES)
    )


def triples(data):
    return set(from_ntriples(data))


ONE, ZERO = '"1"^^xsd:nonNegativeInteger', '"0"^^xsd:nonNegativeInteger'
AXIOMS = [
    *("I a C", "I P I", "I P I", "I P I", "I D L", "C rdfs:subClassOf C") * 5,
    *("C owl:equivalentClass C", "P rdfs:subPropertyOf P", "P owl:equivalentProperty P", "P owl:inverseOf P"),
    *("P rdfs:domain C", "P rdfs:range C", "D rdfs:domain C", "D rdfs:subPropertyOf D", "I owl:sameAs I"),
    *(f"P a owl:{kind}Property" for kind in ("Functional", "InverseFunctional", "Symmetric", "Transitive")),
    *("D a owl:InverseFunctionalProperty", "C owl:sameAs C", "P owl:sameAs P"),
    *("P owl:propertyChainAxiom (P P)", "P owl:propertyChainAxiom (P P P)"),
    *("C owl:hasKey (D)", "C owl:hasKey (P D)", "C owl:oneOf (I I)"),
    *(
        f"[] owl:onProperty :p0; owl:{kind} . [] owl:onProperty :p1; owl:{kind} . :p0 rdfs:subPropertyOf :p1"
        for kind in ("someValuesFrom :c0", "allValuesFrom :c0", "hasValue :i0")
    ),
    *("C owl:intersectionOf (C C)", "C owl:intersectionOf (C C C)", "C owl:unionOf (C C C)"),
    *(
        f"C owl:equivalentClass [ owl:onProperty {restriction} ]"
        for restriction in (
            *("P; owl:someValuesFrom C", "P; owl:allValuesFrom C", "P; owl:hasValue I") * 2,
            *("P; owl:someValuesFrom owl:Thing", "D; owl:hasValue L", f"P; owl:maxCardinality {ONE}"),
            f"P; owl:maxQualifiedCardinality {ONE}; owl:onClass C",
            f"P; owl:maxQualifiedCardinality {ONE}; owl:onClass owl:Thing",
        )
    ),
]
CONSTRAINTS = [
    *(
        "C owl:disjointWith C",
        "C owl:complementOf C",
        "C rdfs:subClassOf owl:Nothing",
        "I owl:differentFrom I",
    ),
    *("P a owl:IrreflexiveProperty", "P a owl:AsymmetricProperty", "P owl:propertyDisjointWith P"),
    "[] a owl:AllDisjointClasses; owl:members (C C C)",
    "[] a owl:AllDisjointProperties; owl:members (P P)",
    "[] a owl:AllDifferent; owl:members (I I I)",
    "[] a owl:AllDifferent; owl:distinctMembers (I I)",
    "[] owl:sourceIndividual I; owl:assertionProperty P; owl:targetIndividual I",
    "[] owl:sourceIndividual I; owl:assertionProperty D; owl:targetValue L",
    f"C rdfs:subClassOf [ owl:onProperty P; owl:maxCardinality {ZERO} ]",
    f"C rdfs:subClassOf [ owl:onProperty P; owl:maxQualifiedCardinality {ZERO}; owl:onClass C ]",
    f"C rdfs:subClassOf [ owl:onProperty P; owl:maxQualifiedCardinality {ZERO}; owl:onClass owl:Thing ]",
]
# The vocabulary used as data, which OWL 2 RL/RDF allows.
REFLECTION = [
    f"{left} {link} {right}"
    for word in (
        "rdf:type",
        "rdfs:subClassOf",
        "owl:sameAs",
        "rdfs:subPropertyOf",
        "rdfs:domain",
        "rdf:first",
    )
    for link in ("rdfs:subPropertyOf", "owl:sameAs")
    for left, right in (("P", word), (word, "P"))
] + ["C owl:sameAs owl:Thing", "owl:equivalentClass owl:sameAs rdfs:subClassOf", "I owl:sameAs C"]


def random_ontology(seed, size=24, constraints=2, reflection=0, padded=False):
    """Few names and many axioms, so that the axioms meet.

    `padded` ends some lists with a member that changes nothing, since owlrl ignores their last.
    """
    rng = random.Random(seed)
    names = {
        "I": [f":i{n}" for n in range(6)],
        "C": [f":c{n}" for n in range(6)],
        "P": [f":p{n}" for n in range(4)],
        "D": [":d0", ":d1"],
        # Reflection may equate a literal with a name, and `naive_closure` lacks the dt-* rules.
        "L": [":v0", ":v1"] if reflection else ['"a"', '"b c"'],
    }
    lines = [f"{name} a owl:Class" for name in names["C"]]
    lines += [f"{name} a owl:ObjectProperty" for name in names["P"]]
    lines += [f"{name} a owl:DatatypeProperty" for name in names["D"]]
    chosen = rng.choices(AXIOMS, k=size) + rng.choices(CONSTRAINTS, k=constraints)
    for shape in chosen + rng.choices(REFLECTION, k=reflection):
        unused = {letter: rng.sample(pool, len(pool)) for letter, pool in names.items()}
        line = re.sub(r"\b[ICPDL]\b", lambda found, unused=unused: unused[found[0]].pop(), shape)
        if padded and "hasKey" in line:
            line = re.sub(r"(:\w+)\)", r"\1 \1)", line)
        elif padded and re.search("AllDifferent|AllDisjointProperties", line):
            line = line.replace(")", " :spare)")
        lines.append(line)
    return turtle(" .\n".join(lines) + " .")


ROWS = dict(re.findall(r"^(\S+) +(.*(?:\n .*)*)", TABLE, re.MULTILINE))
FIRST, REST, NIL = map(term, ("rdf:first", "rdf:rest", "rdf:nil"))


def _patterns(text):
    return [tuple(map(term, found)) for found in re.findall(r"T\((\S+), (\S+), (\S+)\)", text)]


def _written_out(name, n):
    """Yield (body, head) as the W3C defines them for a list of n members."""
    text = ROWS[name].replace("[n+1]", f"[{n + 1}]")
    for pattern in re.findall(r"ALL (T\(.*?\))", text):
        each = (pattern.replace("[i]", f"[{i}]").replace("[i+1]", f"[{i + 1}]") for i in range(1, n + 1))
        text = text.replace(f"ALL {pattern}", " ".join(each))
    for start, member in re.findall(r"LIST\[(\S+), (\S+)\]", text):
        cells = [start, *(f"?cell{i}" for i in range(1, n)), "rdf:nil"]
        links = (
            f"T({cells[i]}, rdf:first, {member}[{i + 1}]) T({cells[i]}, rdf:rest, {cells[i + 1]})"
            for i in range(n)
        )
        text = text.replace(f"LIST[{start}, {member}]", " ".join(links))
    for chosen in permutations(range(1, n + 1), ("[i]" in text) + ("[j]" in text)):
        instance = text
        for index, position in zip(("[i]", "[j]"), chosen, strict=False):
            instance = instance.replace(index, f"[{position}]")
        yield tuple(map(_patterns, instance.split("=>")))


RULES = {
    name: [each for n in ((1, 2, 3) if "LIST" in text else (0,)) for each in _written_out(name, n)]
    for name, text in ROWS.items()
}


def _index(graph):
    index = defaultdict(list)
    for s, p, o in graph:
        for key in (
            (None, None, None),
            (None, p, None),
            (s, p, None),
            (None, p, o),
            (s, p, o),
            (s, None, None),
        ):
            index[key].append((s, p, o))
        index[None, None, o].append((s, p, o))
    return index


def _solve(body, index, bound):
    if not body:
        yield bound
        return
    for found in index.get(tuple(bound.get(slot) if slot[0] == "?" else slot for slot in body[0]), ()):
        trial = dict(bound)
        if all(
            slot[0] != "?" or trial.setdefault(slot, t) == t for slot, t in zip(body[0], found, strict=True)
        ):
            yield from _solve(body[1:], index, trial)


def _consequences(name, index):
    """Yield a rule's conclusions; None stands for `false`."""
    for body, head in RULES[name]:
        for bound in _solve(body, index, {}):
            yield from [tuple(bound.get(slot, slot) for slot in atom) for atom in head] or [None]


def naive_closure(graph):
    """Apply every rule to everything until nothing changes. Return the closure and the rules that clash."""
    graph = set(graph)
    while True:
        index = _index(graph)
        found = {name: set(_consequences(name, index)) for name in RULES}
        new = set().union(*found.values()) - graph - {None}
        if not new:
            return graph, {name for name in found if None in found[name]}
        graph |= new


def check_proof(proof, premises):
    """Assert that each step is asserted or an instance of its rule. Return the rules used."""
    used = set()
    for step, _, _ in walk([proof]):
        if step.rule == "asserted":
            assert step.triple in premises and step.sources and not step.premises
        elif step.rule.startswith("dt-"):
            assert not step.premises
        else:
            assert step.triple in _consequences(step.rule, _index(each.triple for each in step.premises)), (
                step
            )
        used.add(step.rule)
    return used

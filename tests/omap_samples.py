"""Small ontologies for oMAP's tests, written as Turtle."""

from wsmeta_rdf.align.omap import match
from wsmeta_rdf.align.omap.classifier import Side
from wsmeta_rdf.model.matches import Wishes
from wsmeta_rdf.model.namespaces import OWL, RDFS, SKOS, XSD
from wsmeta_rdf.model.ontologies import Entity, Name, Ontology
from wsmeta_rdf.model.terms import local_name
from wsmeta_rdf.store.ontologies import read_ontology
from wsmeta_rdf.syntax.rdf import parse_rdf


def ontology(prefix, turtle):
    prefixes = {"": f"urn:{prefix}#", "owl": OWL, "rdfs": RDFS, "skos": SKOS, "xsd": XSD}
    head = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items())
    return read_ontology(parse_rdf((head + turtle).encode(), "urn:file").triples)


def side(whole, *names):
    by_name = {local_name(iri): term for iri, term in whole.entities.items()}
    return Side(whole, tuple(by_name[name] for name in names))


def named(*labels):
    terms = tuple(Entity(f"urn:t#{n}", "class", text, (Name(text),)) for n, text in enumerate(labels))
    return Side(Ontology("", {term.iri: term for term in terms}), terms)


def classes(*names):
    return "".join(f":{name} a owl:Class .\n" for name in names)


def restriction(on, **facts):
    said = "; ".join(f"owl:{key} {value}" for key, value in facts.items())
    return f"[ a owl:Restriction; owl:onProperty :{on}; {said} ]"


def claim(source, target, relation="="):
    return f"urn:s#{source}", relation, f"urn:t#{target}"


def matches(source, target, **wishes):
    """Return the matches of two Turtle texts, by their terms' local names."""
    found = match(ontology("s", source), ontology("t", target), Wishes(**wishes))
    return {(local_name(each.source), local_name(each.target)): each for each in found}


def weights(source, target, **wishes):
    return {pair: each.weight for pair, each in matches(source, target, **wishes).items() if each.selected}

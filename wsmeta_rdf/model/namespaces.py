"""The namespaces that wsmeta reads and writes, as plain strings: `SKOS + "broader"` is an IRI."""

WSMETA = "https://w3id.org/wsmeta#"
CATEGORY = "https://w3id.org/wsmeta/category#"
DOMAIN = "https://w3id.org/wsmeta/domain#"
DATATYPE = "https://w3id.org/wsmeta/datatype#"

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
PROV = "http://www.w3.org/ns/prov#"
DCTERMS = "http://purl.org/dc/terms/"
SH = "http://www.w3.org/ns/shacl#"
SAWSDL = "http://www.w3.org/ns/sawsdl#"
SSSOM = "https://w3id.org/sssom/"
SCHEMA = "https://schema.org/"
GRAPH = "https://w3id.org/wsmeta/graph#"

SERVICE = "http://www.daml.org/services/owl-s/1.2/Service.owl#"
PROFILE = "http://www.daml.org/services/owl-s/1.2/Profile.owl#"
SERVICE_CATEGORY = "http://www.daml.org/services/owl-s/1.2/ServiceCategory.owl#"
PROCESS = "http://www.daml.org/services/owl-s/1.2/Process.owl#"
GROUNDING = "http://www.daml.org/services/owl-s/1.2/Grounding.owl#"
OBJECT_LIST = "http://www.daml.org/services/owl-s/1.2/generic/ObjectList.owl#"

# Known to every query, and used to shorten IRIs in messages and Turtle.
PREFIXES = {
    "wsmeta": WSMETA,
    "graph": GRAPH,
    "category": CATEGORY,
    "domain": DOMAIN,
    "datatype": DATATYPE,
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "skosxl": SKOSXL,
    "oboInOwl": OBO_IN_OWL,
    "prov": PROV,
    "dcterms": DCTERMS,
    "sh": SH,
    "sawsdl": SAWSDL,
    "sssom": SSSOM,
    "schema": SCHEMA,
    "service": SERVICE,
    "profile": PROFILE,
    "serviceCategory": SERVICE_CATEGORY,
    "process": PROCESS,
    "grounding": GROUNDING,
    "list": OBJECT_LIST,
}

"""OWL-S 1.2 (http://www.daml.org/services/owl-s/1.2/)."""

from wsmeta_rdf.export.owls.parts import independent_parts
from wsmeta_rdf.export.owls.services import owls_triples

__all__ = ["independent_parts", "owls_triples"]

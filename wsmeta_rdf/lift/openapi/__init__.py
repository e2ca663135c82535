"""OpenAPI 2.0, 3.0 and 3.1, in JSON or YAML."""

from wsmeta_rdf.lift.openapi.recognise import is_openapi
from wsmeta_rdf.lift.openapi.service import lift_openapi

__all__ = ["is_openapi", "lift_openapi"]

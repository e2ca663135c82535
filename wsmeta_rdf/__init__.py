"""Semantic metadata for web services and forms, on an RDF store."""

from wsmeta_rdf.errors import WsmetaError
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.version import __version__
from wsmeta_rdf.workspace.knowledge_base import KnowledgeBase

__all__ = ["KnowledgeBase", "Level", "WsmetaError", "__version__"]

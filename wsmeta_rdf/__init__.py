"""Semantic metadata for web services and forms, on an RDF store."""

from typing import TYPE_CHECKING

from wsmeta_rdf.errors import WsmetaError
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.version import __version__
from wsmeta_rdf.workspace.knowledge_base import KnowledgeBase

__all__ = ["Classifier", "KnowledgeBase", "Level", "WsmetaError", "__version__"]

if TYPE_CHECKING:
    from wsmeta_rdf.workspace.classifier import Classifier
else:

    def __getattr__(name: str) -> object:
        """Import the lifters only for those who ask for a classifier."""
        if name != "Classifier":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from wsmeta_rdf.workspace.classifier import Classifier

        return Classifier

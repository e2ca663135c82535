"""oMAP: Straccia and Troncy, "Towards Distributed Information Retrieval in the Semantic Web", section 3."""

from wsmeta_rdf.align.omap.strategy import CLASSIFIERS, match

__all__ = ["CLASSIFIERS", "match"]

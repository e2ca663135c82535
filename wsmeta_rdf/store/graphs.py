"""The named graphs that every knowledge base has. Each source has one more, named by the source's IRI."""

from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.namespaces import GRAPH

META = GRAPH + "meta"  # Also the subject of what is said about the knowledge base itself.
ONTOLOGY = GRAPH + "ontology"
STARTER = GRAPH + "starter"
VOCABULARIES = GRAPH + "vocabularies"  # Which concepts each level's vocabulary has.
CONCEPTS = GRAPH + "concepts"  # The labels of concepts that no file describes.
PREDICTIONS = GRAPH + "predictions"
DECISIONS = GRAPH + "decisions"
ACCEPTED = GRAPH + "accepted"
INFERRED = GRAPH + "inferred"
ALIGNMENT = GRAPH + "alignment-"  # Then a key of the two sources.


def is_premise(graph: str) -> bool:
    """Tell the graphs that reasoning starts from. The others talk about facts, or follow from them."""
    return graph not in (META, PREDICTIONS, DECISIONS, INFERRED) and not graph.startswith(ALIGNMENT)


def vocabulary(level: Level) -> str:
    """Name a level's vocabulary, and the graph of the file that set it."""
    return f"{GRAPH}{level}-vocabulary"

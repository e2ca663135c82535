"""The files of a knowledge base."""

from pathlib import Path

WRITER = "wsmeta.lock"  # Held by the one writer.
POINTER = "current.json"  # The format version, and the number of the published generation.
GENERATIONS = "generations"  # N/store is an Oxigraph store, never changed once it is published.
READERS = "readers.lock"  # In each generation, shared by those who have it open.
FILES = "files"  # Source bytes and models, by hash.
VECTORS = "vectors"  # The encoder's cache, which can be deleted at any time.


def is_knowledge_base(folder: Path) -> bool:
    return (folder / WRITER).exists() or ((folder / POINTER).exists() and (folder / GENERATIONS).exists())


def is_published(folder: Path) -> bool:
    return (folder / POINTER).exists()

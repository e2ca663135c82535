"""Where the ontologies and shapes that ship with wsmeta are."""

from pathlib import Path


def resource(name: str) -> Path:
    """Return a path such as `shapes/owl-s.ttl`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    packaged = package / "_data"
    return (packaged if packaged.is_dir() else package.parent) / name

"""OASIS XML Catalogs 1.1, which say where the local copy of an address is."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.syntax.xml import parse_xml, root_tag

NAMES = ("catalog-v001.xml", "catalog.xml")
_OASIS = "{urn:oasis:names:tc:entity:xmlns:xml:catalog}"
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_ENTRIES = {  # Element: its kind, the attribute to match, the attribute to go to.
    "uri": ("exact", "name", "uri"),
    "system": ("exact", "systemId", "uri"),
    "rewriteURI": ("prefix", "uriStartString", "rewritePrefix"),
    "rewriteSystem": ("prefix", "systemIdStartString", "rewritePrefix"),
    "uriSuffix": ("suffix", "uriSuffix", "uri"),
    "systemSuffix": ("suffix", "systemIdSuffix", "uri"),
    "nextCatalog": ("next", "catalog", "catalog"),
}


@dataclass(frozen=True, slots=True)
class XmlCatalog:
    """Each table leads to absolute URLs."""

    exact: dict[str, str]
    prefix: dict[str, str]
    suffix: dict[str, str]
    next: dict[str, str]

    def copies(self, address: str) -> Iterator[str]:
        """Yield the URLs for an address: by exact match, by the longest prefix, by the longest suffix."""
        if address in self.exact:
            yield self.exact[address]
        if start := max(filter(address.startswith, self.prefix), key=len, default=""):
            yield self.prefix[start] + address[len(start) :]
        if end := max(filter(address.endswith, self.suffix), key=len, default=""):
            yield self.suffix[end]


def read_catalog(document: Document) -> XmlCatalog | None:
    """Return None for a file that only has the name of a catalogue."""
    if root_tag(document.data) != _OASIS + "catalog":
        return None
    tables: dict[str, dict[str, str]] = {kind: {} for kind, _, _ in _ENTRIES.values()}
    for entry in parse_xml(document.data).iter(*(_OASIS + name for name in _ENTRIES)):
        kind, key, target = _ENTRIES[entry.tag.removeprefix(_OASIS)]
        url = Path(document.location).as_uri()
        bases = [element.get(_XML_BASE, "") for element in (entry, *entry.iterancestors())]
        try:
            for step in (*reversed(bases), entry.get(target, "")):
                url = urljoin(url, step.replace("\\", "/"))
        except ValueError:
            raise InputError(f"line {entry.sourceline} holds no valid address; correct it") from None
        if entry.get(key) and entry.get(target):
            tables[kind].setdefault(entry.get(key, ""), url)
    return XmlCatalog(**tables)

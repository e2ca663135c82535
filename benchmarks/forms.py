"""Are the labelled fields of the public form sets found in the right form, and how fast?

python -m benchmarks.forms
"""

import csv
import time
from collections import Counter
from pathlib import Path

from benchmarks.data import dataset
from wsmeta_rdf.lift.html import lift_html
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.items import Operation

Pages = dict[str, tuple[Operation, ...]]


def lift_pages(folder: Path) -> Pages:
    return {
        path.name: lift_html(Document(str(path), path.read_bytes()), Resolver()).catalogue.forms
        for path in sorted((folder / "pages").iterdir())
    }


def labelled_fields(folder: Path) -> list[dict[str, str]]:
    with (folder / "fields.tsv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["label"]]


def outcome(row: dict[str, str], pages: Pages) -> str:
    """Say where a labelled field was found: in its "right form", in "another form", or "not a field"."""
    name = " ".join(row["field_name"].split())
    owners = {
        -1 if form.position is None else form.position
        for form in pages[row["page"]]
        for field in form.inputs
        if field.name == name
        and (row.get("field_index") in (None, str(field.position)) or field.control in ("radio", "checkbox"))
    }
    return "right form" if int(row["form_index"]) in owners else "another form" if owners else "not a field"


def main() -> None:
    print("set\tpages\tlabelled\tright form\tanother form\tnot a field\tCPU ms a page")
    for name in ("formasaurus", "tel8", "firefox-autofill"):
        folder = dataset(name)
        start = time.process_time()
        pages = lift_pages(folder)
        milliseconds = 1000 * (time.process_time() - start) / len(pages)
        rows = [row for row in labelled_fields(folder) if not row["label"].endswith(" button")]
        counts = Counter(outcome(row, pages) for row in rows)
        found = (counts[key] for key in ("right form", "another form", "not a field"))
        print(name, len(pages), len(rows), *found, f"{milliseconds:.1f}", sep="\t")


if __name__ == "__main__":
    main()

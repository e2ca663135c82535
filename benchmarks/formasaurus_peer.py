"""Formasaurus' side of `learn_speed`, for an interpreter that has it: the set's folder in, JSON out."""

import contextlib
import csv
import io
import json
import socket
import sys
import time
import warnings
from collections import defaultdict
from pathlib import Path


def refuse(*args, **kwargs):
    raise OSError("offline")


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def annotations(folder, pages):
    """Yield the labelled forms that wsmeta trains on, in Formasaurus' own records."""
    from formasaurus.annotation import FormAnnotation
    from formasaurus.classifiers import DEFAULT_DATA_PATH
    from formasaurus.html import get_fields_to_annotate, get_forms, load_html
    from formasaurus.storage import Storage

    storage = Storage(DEFAULT_DATA_PATH)  # Only for the short names of the labels.
    forms, fields = storage.get_form_schema(), storage.get_field_schema()
    labels = defaultdict(dict)
    for row in rows(folder / "fields.tsv"):
        if row["label"]:
            labels[row["page"], row["form_index"]][row["field_name"]] = fields.types[row["label"]]
    trees = {}
    for row in rows(folder / "forms.tsv"):
        if row["label"] and row["duplicate"] != "1":
            page, index = row["page"], int(row["form_index"])
            if page not in trees:
                trees[page] = get_forms(load_html(pages[page], row["url"]))
            form, known = trees[page][index], labels[page, row["form_index"]]
            named = {
                field.name: known.get(field.name, fields.na_value) for field in get_fields_to_annotate(form)
            }
            info = {"url": row["url"], "visible_html_fields": {index: named}}
            yield FormAnnotation(form, forms.types[row["label"]], index, info, page, forms, fields)


def main():
    socket.socket.connect = socket.getaddrinfo = refuse
    warnings.simplefilter("ignore")
    from formasaurus.classifiers import FormFieldClassifier

    folder = Path(sys.argv[1])
    pages = {path.name: path.read_bytes() for path in sorted((folder / "pages").iterdir())}
    examples, classifier = list(annotations(folder, pages)), FormFieldClassifier()
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        classifier.train(examples)
    trained = time.perf_counter()
    for page in pages.values():
        classifier.extract_forms(page)
    rate = len(pages) / (time.perf_counter() - trained)
    print(json.dumps({"forms": len(examples), "training": trained - start, "pages": rate}))


if __name__ == "__main__":
    main()

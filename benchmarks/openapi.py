"""Do the APIs.guru descriptions load, with as many operations as a plain YAML reading finds?

python -m benchmarks.openapi
"""

import time
from collections import Counter

import yaml

from benchmarks.data import dataset
from wsmeta_rdf.lift.openapi import is_openapi, lift_openapi
from wsmeta_rdf.lift.resolver import Resolver, read_document

METHODS = {"get", "put", "post", "delete", "options", "head", "patch", "trace"}


def main() -> None:
    totals: Counter[str] = Counter()
    for path in sorted((dataset("apis-guru") / "specs").iterdir()):
        document, resolver = read_document(path), Resolver([path.parent])
        start = time.process_time()
        lifted = lift_openapi(document, resolver)
        middle = time.process_time()
        items = yaml.load(document.data, yaml.CBaseLoader)["paths"].values()
        totals["CPU ms, lifting"] += round(1000 * (middle - start))
        totals["CPU ms, PyYAML's C loader alone"] += round(1000 * (time.process_time() - middle))
        operations = list(lifted.catalogue.operations())
        totals["files loaded"] += 1
        totals["files recognised"] += is_openapi(document.data)
        totals["files with warnings"] += bool(lifted.warnings or resolver.warnings)
        totals["operations"] += len(operations)
        totals["path and method pairs, $ref not followed"] += sum(len(METHODS & set(it)) for it in items)
        totals["inputs"] += sum(len(operation.inputs) for operation in operations)
        totals["outputs"] += sum(len(operation.outputs) for operation in operations)
    for name, total in totals.items():
        print(name, total, sep="\t")


if __name__ == "__main__":
    main()

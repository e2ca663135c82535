"""WSDL lifting beside zeep: files read, operations and leaves that agree, and CPU time.

python -m benchmarks.lift_wsdl PYTHON_WITH_ZEEP [--differences]
"""

import argparse
import json
import subprocess
import time
from collections import Counter
from pathlib import Path

from benchmarks.data import dataset
from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.lift.wsdl import lift_wsdl
from wsmeta_rdf.syntax.xml import root_tag

WSDL_2 = "{http://www.w3.org/ns/wsdl}description"
SETS = ("wsdl-wild", "wsdl-4cat", "wsdl-fixtures", "jgd")
COLUMNS = (
    "files",
    "read",
    "operations",
    "leaves",
    "zeep reads",
    "compared",
    "agree",
    "s",
    "zeep s",
    "+ leaves",
)


def ask(zeep, path):
    print(path, file=zeep.stdin, flush=True)
    return json.loads(zeep.stdout.readline())


def differences(operation, theirs):
    """Return the leaves that only we have and those that only zeep has. zeep may list one twice."""
    ours = {
        (side, "/".join((*p.path, p.name)))
        for side, parameters in enumerate((operation.inputs, operation.outputs))
        for p in parameters
    }
    others = {(side, path) for side, paths in enumerate(theirs) for path in paths}
    return sorted(ours - others), sorted(others - ours)


def measure(folder, zeep, verbose):
    """The two take turns, file by file, so that both meet the same load on the machine."""
    row = Counter()
    for path in sorted(folder.rglob("*.wsdl")):
        # zeep takes WSDL 2.0 without an error, and finds nothing in it.
        peer = None if root_tag(path.read_bytes()) == WSDL_2 else ask(zeep, path)
        row.update({"files": 1, "zeep reads": int(bool(peer))})
        start = time.process_time()
        try:
            operations = list(lift_wsdl(read_document(path), Resolver([folder])).catalogue.operations())
        except InputError:
            continue
        seconds = time.process_time() - start
        row.update(read=1, operations=len(operations), leaves=sum(len(op.parameters) for op in operations))
        if not peer:
            continue
        row.update({"s": seconds, "zeep s": peer["parsing"], "+ leaves": peer["with leaves"]})
        ours = {f"{op.interface}.{op.name}": op for op in operations}  # Like zeep, the last of an overload.
        for name in sorted(ours.keys() | peer["operations"].keys()):
            if name in ours and name in peer["operations"]:
                extra, missing = differences(ours[name], peer["operations"][name])
                verdict = f"ours {extra[:3]}, zeep's {missing[:3]}" if extra or missing else ""
            else:
                verdict = "only ours" if name in ours else "only zeep's"
            row.update(compared=1, agree=int(not verdict))
            if verdict and verbose:
                print(f"  {path.relative_to(folder)} {name}: {verdict}")
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="an interpreter that has zeep")
    parser.add_argument("--differences", action="store_true", help="list each operation that differs")
    arguments = parser.parse_args()
    command = [arguments.python, Path(__file__).with_name("zeep_peer.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as zeep:
        rows = {name: measure(dataset(name), zeep, arguments.differences) for name in SETS}
    print(f"{'':14}", *(f"{column:>10}" for column in (*COLUMNS, "speed-up", "+ leaves")))
    for name, row in rows.items():
        cells = (f"{round(row[column], 2):>10,}" for column in COLUMNS)
        print(f"{name:14}", *cells, *(f"{row[peer] / row['s']:>9.1f}x" for peer in COLUMNS[-2:]))
    print(
        "Seconds are CPU time on the files that both read. zeep only parses; '+ leaves' adds a walk over its types."
    )


if __name__ == "__main__":
    main()

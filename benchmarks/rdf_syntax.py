"""What reading and writing RDF costs beside bare pyoxigraph: `python -m benchmarks.rdf_syntax [TRIPLES]`."""

import sys
import time
import timeit
from functools import partial
from pathlib import Path

import pyoxigraph as ox

from wsmeta_rdf.syntax.rdf import parse_rdf, write_rdf

NAMESPACE = "http://example.org/"


def generated(count):
    """Five triples to a subject; of the objects a tenth are blank nodes and three tenths are text."""
    objects = ["_:b{}", *['"text ({})"'] * 3, *[f"<{NAMESPACE}o{{}}>"] * 6]
    return "".join(
        f"<{NAMESPACE}s{n // 5}> <{NAMESPACE}p{n % 7}> {objects[n % 10].format(n)} .\n" for n in range(count)
    ).encode()


def convert(data, source, target):
    return ox.serialize(ox.parse(data, source), format=target, prefixes={"": NAMESPACE})


def main(count):
    lines, blocks = ox.RdfFormat.N_TRIPLES, ox.RdfFormat.TURTLE
    triples = generated(count)
    turtle = convert(triples, lines, blocks)
    print(f"{count:,} triples; CPU seconds, best of three")
    print(f"{'':16}{'wsmeta':>8}{'pyoxigraph':>12}{'ratio':>7}")
    for name, *jobs in (
        ("read N-Triples", partial(parse_rdf, triples, NAMESPACE), partial(convert, triples, lines, lines)),
        ("read Turtle", partial(parse_rdf, turtle, NAMESPACE), partial(convert, turtle, blocks, lines)),
        (
            "write Turtle",
            partial(write_rdf, triples, Path("a.ttl")),
            partial(convert, triples, lines, blocks),
        ),
    ):
        ours, bare = (min(timeit.repeat(job, timer=time.process_time, number=1, repeat=3)) for job in jobs)
        print(f"{name:16}{ours:8.2f}{bare:12.2f}{ours / bare:7.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)

"""The OWL 2 RL closure of some sources."""

import io
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

import numpy as np

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.terms import NTriples, Triple, from_ntriples, to_ntriples
from wsmeta_rdf.reason.clashes import MOST_REPORTED, inconsistencies
from wsmeta_rdf.reason.conclusions import conclusions, reportable
from wsmeta_rdf.reason.dictionary import LITERAL, Dictionary, Rows, Terms
from wsmeta_rdf.reason.engine import Engine
from wsmeta_rdf.reason.facts import Columns
from wsmeta_rdf.reason.findings import Inconsistency, Proof, Unsatisfiable
from wsmeta_rdf.reason.literals import value_of_literal
from wsmeta_rdf.reason.premises import Premises
from wsmeta_rdf.reason.probes import unsatisfiable
from wsmeta_rdf.reason.proofs import Prover


class Closure:
    """What follows from some premises. Each part is computed when it is first asked for."""

    def __init__(self, premises: Premises) -> None:
        self._premises = premises

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self._premises)

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._engine)

    @property
    def asserted(self) -> int:
        """The number of distinct premises."""
        return len(self._premises.keys)

    def premises(self) -> NTriples:
        """Return each premise once, as it was written."""
        return self._premises.write()

    def _conclusions(self, trivial: bool) -> tuple[Terms, Iterator[Columns]]:
        return self._premises.terms, conclusions(self._engine, trivial)

    def count(self, trivial: bool = False) -> int:
        """Return the number of conclusions, without writing them."""
        return sum(len(s) for s, _, _ in self._conclusions(trivial)[1])

    def conclusions(self, trivial: bool = False) -> NTriples:
        """Return the valid RDF that follows and is not asserted; `trivial` adds the trivial and axiomatic."""
        terms, parts = self._conclusions(trivial)
        return b"".join(map(terms.write, parts))

    @cached_property
    def inconsistencies(self) -> tuple[Inconsistency, ...]:
        """Up to `MOST_REPORTED` of them; none if the premises are consistent."""
        return inconsistencies(self._engine)

    def unsatisfiable(self) -> tuple[Unsatisfiable, ...]:
        """Return the named classes of which one more member would cause an inconsistency."""
        return unsatisfiable(self._engine)

    def prove(self, triple: Triple) -> Proof | None:
        """Return a proof down to asserted triples, or None if the triple does not follow."""
        terms = self._premises.terms
        s, p, o = map(terms.number, triple)
        if o is None and (value := value_of_literal(triple[2])) is not None:  # It may have another spelling.
            literals = (terms.kinds == LITERAL).nonzero()[0].tolist()
            o = next((number for number in literals if value_of_literal(terms[number]) == value), None)
        return None if s is None or p is None or o is None else self._prover.prove((s, p, o))


class _ReferenceClosure(Closure):
    """owlrl's conclusions and verdict. It keeps no derivations, so explanations are the default engine's."""

    @cached_property
    def _result(self) -> tuple[list[Triple], list[str]]:
        from wsmeta_rdf.reason.reference import run_owlrl

        return run_owlrl(from_ntriples(self.premises()))

    def _conclusions(self, trivial: bool) -> tuple[Terms, Iterator[Columns]]:
        from wsmeta_rdf.reason.reference import DATATYPE_AXIOMS

        text = to_ntriples(each for each in self._result[0] if trivial or each not in DATATYPE_AXIOMS)
        dictionary = Dictionary()
        s, p, o = np.concatenate(_encode(text, dictionary)).T.astype(np.int64)
        terms = Terms(dictionary)
        return terms, iter([reportable((s, p, o), terms, trivial)])

    @cached_property
    def inconsistencies(self) -> tuple[Inconsistency, ...]:
        errors = tuple(Inconsistency("owlrl", error, ()) for error in self._result[1][:MOST_REPORTED])
        return errors and (inconsistencies(self._engine) or errors)


ENGINES: dict[str, type[Closure]] = {"numpy": Closure, "owlrl": _ReferenceClosure}


def _encode(triples: NTriples, dictionary: Dictionary) -> list[Rows]:
    return [np.empty((0, 3), np.int32), *dictionary.encode(io.BytesIO(triples))]


class Sources:
    """Premises gathered one source at a time, so that no source's text need be kept."""

    def __init__(self) -> None:
        self._dictionary = Dictionary()
        self._rows: dict[str, list[Rows]] = {}

    def add(self, name: str, triples: NTriples) -> None:
        """Add a source, under the name by which people know it."""
        self._rows.setdefault(name, []).extend(_encode(triples, self._dictionary))

    def add_verbatim(self, name: str, path: Path) -> bool:
        """Add a file unparsed if it is canonical N-Triples and imports nothing. If not, parse it and `add`."""
        from wsmeta_rdf.reason.verbatim import read_verbatim

        blocks = read_verbatim(path, self._dictionary)
        if blocks:
            self._rows.setdefault(name, []).extend(blocks)
        return bool(blocks)

    def close(self, engine: str = "numpy") -> Closure:
        """Hand the sources over to a closure, and start again with none."""
        if engine not in ENGINES:
            raise UsageError(f"there is no engine named {engine!r}; use {' or '.join(ENGINES)}")
        premises = Premises(self._dictionary, self._rows)
        self._dictionary, self._rows = Dictionary(), {}
        return ENGINES[engine](premises)


def close(premises: Mapping[str, NTriples], engine: str = "numpy") -> Closure:
    """Reason over sources, each under the name by which people know it.

    >>> same = "<http://www.w3.org/2002/07/owl#sameAs>"
    >>> closure = close({"links.nt": to_ntriples([("<urn:a>", same, "<urn:b>")])})
    >>> print(closure.prove(("<urn:b>", same, "<urn:a>")))
    <urn:b> owl:sameAs <urn:a>  [eq-sym]
      <urn:a> owl:sameAs <urn:b>  [asserted in links.nt]
    """
    sources = Sources()
    for name, triples in premises.items():
        sources.add(name, triples)
    return sources.close(engine)

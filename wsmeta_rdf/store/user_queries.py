"""Users' own queries: run over the union of the graphs, and never allowed to connect or to write."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyoxigraph as ox

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.namespaces import PREFIXES, XSD
from wsmeta_rdf.model.terms import from_ntriples, value_of
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.syntax.sparql import needs_keyword, refuse_remote, syntax_error

Value = str | int | float | bool | None


@dataclass(frozen=True)
class QueryResult:
    """The answer to a query. Iterating gives a dict for each row, with numbers and booleans as Python's.

    An ASK has the one column `answer`; a CONSTRUCT or DESCRIBE has `subject`, `predicate` and `object`.
    """

    data: bytes  # SPARQL 1.1 Query Results JSON, or N-Triples if it `is_graph`.
    is_graph: bool

    @cached_property
    def _results(self) -> Any:
        return json.loads(self.data)

    @property
    def variables(self) -> list[str]:
        if self.is_graph:
            return ["subject", "predicate", "object"]
        return ["answer"] if "boolean" in self._results else list(self._results["head"]["vars"])

    def json(self) -> bytes:
        """Return the W3C results format, or JSON-LD for a graph."""
        if not self.is_graph:
            return self.data
        return ox.serialize(ox.parse(self.data, ox.RdfFormat.N_TRIPLES), format=ox.RdfFormat.JSON_LD) or b""

    def __bool__(self) -> bool:
        """The answer to an ASK; otherwise whether there is any row."""
        if self.is_graph:
            return bool(self.data)
        return bool(
            self._results["boolean"] if "boolean" in self._results else self._results["results"]["bindings"]
        )

    def __iter__(self) -> Iterator[dict[str, Value]]:
        variables = self.variables
        if self.is_graph:
            return (dict(zip(variables, map(value_of, t), strict=True)) for t in from_ntriples(self.data))
        if "boolean" in self._results:
            return iter([{"answer": self._results["boolean"]}])
        rows = self._results["results"]["bindings"]
        return ({name: _value(row[name]) if name in row else None for name in variables} for row in rows)


def run_query(store: Store, query: str) -> QueryResult:
    refuse_remote(query)
    try:
        # The union would override the query's own FROM.
        union = not needs_keyword(query, "from")
        results = store.oxigraph.query(query, prefixes=PREFIXES, use_default_graph_as_union=union)
        if isinstance(results, ox.QueryTriples):
            return QueryResult(results.serialize(format=ox.RdfFormat.N_TRIPLES) or b"", is_graph=True)
        return QueryResult(results.serialize(format=ox.QueryResultsFormat.JSON) or b"", is_graph=False)
    except SyntaxError as error:
        raise syntax_error(error, query) from None
    except RuntimeError as error:
        raise InputError(f"the query cannot be run: {error}") from None


def _value(term: dict[str, Any]) -> Value:
    text, datatype = term["value"], term.get("datatype", "").removeprefix(XSD)
    if datatype == "boolean" and text in ("true", "false"):
        return bool(text == "true")
    if datatype in ("integer", "decimal") and re.fullmatch(r"-?\d{1,99}", text):
        return int(text)
    if datatype in ("decimal", "double", "float") and re.fullmatch(r"-?\d+(\.\d+)?([eE][+-]?\d+)?", text):
        return float(text)
    return "_:" + text if term["type"] == "bnode" else str(text)

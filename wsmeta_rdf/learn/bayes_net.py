"""The three-layer Bayesian network of Heß and Kushmerick, section 2: domain, datatypes, terms."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.learn.matrices import (
    Array,
    Sparse,
    chunks,
    distinct,
    indicator,
    matrix,
    numbered,
    rankings,
    softmax,
)
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.naive_bayes import SMOOTHING, normalised
from wsmeta_rdf.model.concepts import Level, Ranking
from wsmeta_rdf.model.items import Parameter
from wsmeta_rdf.model.terms import local_name
from wsmeta_rdf.text.terms import terms
from wsmeta_rdf.text.words import words


@dataclass(frozen=True)
class Network:
    domain: Array  # Pr[D]
    datatype: Array  # Pr[T|D], a row for each domain
    log_term: Array  # log Pr[t|T], a row for each term


class Posterior:
    """Exact marginals, by one pass of messages up the tree and one down (section 2.4).

    `counts` has a row of term counts for each field, and `owners` the field's form. A given domain or
    datatype is an index, and -1 where there is none.
    """

    def __init__(self, network: Network, counts: Sparse, owners: Array, domains: Array, datatypes: Array):
        self._network, self._counts, self._owners, self._datatypes = network, counts, owners, datatypes
        logits = np.tile(np.log(network.domain), (len(domains), 1))
        for fields in chunks(len(owners), network.datatype.shape[1]):
            np.add.at(logits, owners[fields], np.log(self._likelihood(fields) @ network.datatype.T))
        self.domains = softmax(_observe(logits, domains))

    def datatypes(self, fields: slice) -> Array:
        likelihood, table = self._likelihood(fields), self._network.datatype
        # Dividing takes the field's own message out of its form's posterior.
        from_above = self.domains[self._owners[fields]] / (likelihood @ table.T)
        marginals: Array = likelihood * (from_above @ table)
        return marginals

    def _likelihood(self, fields: slice) -> Array:
        """Pr[terms|T], scaled for each field: a product of hundreds of terms would underflow."""
        return softmax(_observe(self._counts[fields] @ self._network.log_term, self._datatypes[fields]))


def _observe(logits: Array, given: Array) -> Array:
    excluded = (given[:, None] >= 0) & (given[:, None] != np.arange(logits.shape[1]))
    return np.where(excluded, -np.inf, logits)


def _fragment(field: Parameter) -> tuple[str, str]:
    """Return the text near a field with its interesting attributes, and its type."""
    if field.control:
        return " ".join(
            (field.segment, field.name, field.html_id, field.placeholder, field.value)
        ), field.control
    names = words(" ".join((*field.path[-1:], field.name, field.type_name)))
    return " ".join((*names, field.caption, field.description, *field.options)), local_name(field.xsd_type)


def field_bags(task: Task) -> tuple[list[Counter[str]], Array]:
    """Return the distinct bags of terms, and each field's place among them."""
    fragments, rows = distinct(map(_fragment, task.parameters))
    return [Counter(terms(*fragment)) for fragment in fragments], rows


def fit(task: Task, seed: int) -> Learned:
    """Estimate the tables by counting (section 2.3).

    The paper has every label. Here the unlabelled fields of a labelled form count as one more datatype for
    each domain, so that their terms still speak for it.
    """
    domains, datatypes = task.classes(Level.DOMAIN), task.classes(Level.DATATYPE)
    levels = tuple(
        level for level, classes in ((Level.DOMAIN, domains), (Level.DATATYPE, datatypes)) if len(classes) > 1
    )
    form_domain = task.given(Level.DOMAIN, domains)
    field_domain, datatype = form_domain[task.owners], task.given(Level.DATATYPE, datatypes)
    datatype = np.where((datatype < 0) & (field_domain >= 0), len(datatypes) + field_domain, datatype)
    if not levels or not (datatype >= 0).any():
        return Learned()
    datatype[datatype >= 0] = np.unique(datatype[datatype >= 0], return_inverse=True)[1]
    by_datatype = indicator(datatype, datatype.max() + 1)
    bags, rows = field_bags(task)
    columns = numbered(term for row in np.unique(rows[datatype >= 0]) for term in bags[row])
    term_counts = (by_datatype.T @ matrix(bags, columns)[rows]).toarray().astype(np.float64)
    if domains:
        domain_counts = np.bincount(form_domain[form_domain >= 0])
        datatype_counts = (indicator(field_domain, len(domains)).T @ by_datatype).toarray()
    else:
        domain_counts, datatype_counts = np.ones(1, np.intp), by_datatype.sum(axis=0)[None]
    network = Network(
        normalised(domain_counts, 0),
        normalised(datatype_counts.astype(np.float64), SMOOTHING),
        np.log(normalised(term_counts, SMOOTHING)).T.copy(),
    )
    return Learned(
        levels, {"domains": domains, "datatypes": datatypes, "terms": list(columns)}, vars(network)
    )


def predict(learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
    domains, datatypes = learned.lists["domains"], learned.lists["datatypes"]
    network = Network(**learned.arrays)
    bags, rows = field_bags(task)
    posterior = Posterior(
        network,
        matrix(bags, numbered(learned.lists["terms"]))[rows],
        task.owners,
        task.given(Level.DOMAIN, domains),
        task.given(Level.DATATYPE, datatypes),
    )
    ranked = {}
    if Level.DOMAIN in learned.levels:
        ranked[Level.DOMAIN] = rankings(posterior.domains, domains)
    if Level.DATATYPE in learned.levels:
        # What falls to the datatypes that stand for unlabelled fields is left over, as doubt.
        ranked[Level.DATATYPE] = [
            ranking
            for fields in chunks(len(rows), network.datatype.shape[1])
            for ranking in rankings(posterior.datatypes(fields)[:, : len(datatypes)], datatypes)
        ]
    return ranked

"""Further names for a term: what its place in the ontology, a dictionary or a background ontology adds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from wsmeta_rdf.align.default.matrices import LONGEST_POSTING, row
from wsmeta_rdf.align.default.phrases import SYNONYM, VARIANT, Phrase, Words, name_words
from wsmeta_rdf.align.default.side import Side
from wsmeta_rdf.text.synonyms import synonyms

_ACRONYM = re.compile(r"(?<![A-Z])[A-Z]{2,5}(?![a-z])")


def with_variants(
    side: Side, phrases: list[Phrase], other: Side, theirs: list[Phrase], background: Sequence[list[Phrase]]
) -> list[Phrase]:
    """Return each name of each term once, at its greatest weight."""
    found = [
        *phrases,
        *_with_parents(side, phrases),
        *_abbreviated(phrases, other, theirs),
        *_heads(side, phrases),
        *_without_ends(side, phrases),
        *_from_wordnet(phrases, theirs),
        *(each for known in background for each in _from_background(phrases, known)),
    ]
    found.sort(key=lambda each: (each.weight, each.given, not each.clipped))
    return sorted({(each.term, each.words, each.language): each for each in found}.values())


def _with_parents(side: Side, phrases: list[Phrase]) -> Iterator[Phrase]:
    """A label that several terms bear, such as "Other" or "History", is completed by their parents'."""
    labels: dict[int, set[tuple[Words, str]]] = defaultdict(set)
    for phrase in phrases:
        if phrase.weight == 1:
            labels[phrase.term].add((phrase.words, phrase.language))
    bearers = Counter(label for each in labels.values() for label in each)
    for term, own in labels.items():
        for label, language in (each for each in own if bearers[each] > 1):
            for parent in side.terms[term].parents:
                for above, tag in labels.get(side.number.get(parent, -1), ()):
                    if tag == language:
                        yield Phrase(term, above + label, SYNONYM, language, False)


def _abbreviated(phrases: list[Phrase], other: Side, theirs: list[Phrase]) -> Iterator[Phrase]:
    """Put an acronym for its words, where that gives one of the other side's names."""
    texts = (text for term in other.terms for text in (term.label, *(name.text for name in term.names)))
    acronyms = {each.lower() for text in texts for each in _ACRONYM.findall(text)}
    names = {frozenset(each.words) for each in theirs if not acronyms.isdisjoint(each.words)}
    for phrase in phrases if names else ():
        initials = "".join(word[0] for word in phrase.words)
        for start in range(len(initials) - 1):
            for end in range(start + 2, min(len(initials), start + 5) + 1):
                if initials[start:end] in acronyms:
                    short = (*phrase.words[:start], initials[start:end], *phrase.words[end:])
                    # Two letters alone stand for too many things.
                    if frozenset(short) in names and len("".join(short)) > 2:
                        weight = phrase.weight * VARIANT ** (1 if len(short) > 1 else 3)
                        yield Phrase(phrase.term, short, weight, phrase.language, False)


def _heads(side: Side, phrases: list[Phrase]) -> Iterator[Phrase]:
    """A modifier that sets a class apart from no other can go: "ResearchTopic", if there is no other topic.

    A thesaurus is different: its terms stand alone, and a modifier always narrows them.
    """
    phrases = [each for each in phrases if side.terms[each.term].kind == "class"]
    bearers: dict[str, set[int]] = defaultdict(set)
    for each in phrases:
        bearers[each.words[-1]].add(each.term)
    bare = {each.words[0] for each in phrases if len(each.words) == 1}
    for each in phrases:
        head = each.words[-1]
        if len(each.words) != 2 or each.weight < 1 or head in bare or len(bearers[head]) > LONGEST_POSTING:
            continue
        if head.isalpha() and all(
            each.term in (other, *row(side.ancestors, other)) for other in bearers[head]
        ):
            yield Phrase(each.term, (head,), VARIANT, each.language, False, clipped=True)


def _without_ends(side: Side, phrases: list[Phrase]) -> Iterator[Phrase]:
    """A property's name need not repeat its domain or range: "writesPaper" is "writes"."""
    named: dict[int, set[str]] = defaultdict(set)
    for each in phrases:
        named[each.term].update(each.words)
    ends = side.linked("domain", "range")
    for each in phrases:
        for end in row(ends, each.term) if side.terms[each.term].kind == "property" else ():
            rest = tuple(word for word in each.words if word not in named[end])
            if set(rest) - {"of"} and rest != each.words:
                yield Phrase(each.term, rest, each.weight * VARIANT, each.language, False, clipped=True)


def _from_wordnet(phrases: list[Phrase], theirs: list[Phrase]) -> Iterator[Phrase]:
    """Give a name of several words those of its synonyms that the other side uses."""
    names = {each.words for each in theirs}
    for each in phrases:
        if len(each.words) > 1 and each.language in ("", "en"):
            for other in names.intersection(map(name_words, synonyms(each.text))):
                yield Phrase(each.term, other, each.weight * SYNONYM * VARIANT, each.language, False)


def _from_background(phrases: list[Phrase], known: list[Phrase]) -> Iterator[Phrase]:
    """Give a term the names of the one background term that has one of its own."""
    bearers: dict[Words, set[int]] = defaultdict(set)
    names: dict[int, list[Phrase]] = defaultdict(list)
    for each in known:
        if each.given:
            bearers[each.words].add(each.term)
            names[each.term].append(each)
    for each in phrases:
        if len(bearers.get(each.words, ())) == 1:
            for other in names[min(bearers[each.words])]:
                yield Phrase(each.term, other.words, each.weight * SYNONYM, other.language, False)

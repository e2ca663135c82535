"""Folds for cross-validation that keep each group, such as a site or provider, on one side."""

import random
from collections import defaultdict
from collections.abc import Mapping


def grouped_folds(groups: Mapping[str, str], count: int, seed: int = 0) -> list[set[str]]:
    """Deal the items, given with their groups, into at most `count` folds of about equal size."""
    members = defaultdict(set)
    for item, group in groups.items():
        members[group].add(item)
    shuffled = [members[group] for group in sorted(members)]
    random.Random(seed).shuffle(shuffled)
    folds: list[set[str]] = [set() for _ in range(min(count, len(members)))]
    for items in sorted(shuffled, key=len, reverse=True):
        min(folds, key=len).update(items)
    return folds

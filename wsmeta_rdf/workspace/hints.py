"""Parts of messages."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def did_you_mean(text: str, known: Iterable[str]) -> str:
    """Return the end of a message.

    >>> did_you_mean("emial", ["Email", "city"])
    '; did you mean "Email"?'
    """
    by_key = {name.casefold(): name for name in known}
    nearest = get_close_matches(text.casefold(), by_key, n=3, cutoff=0.6)
    return "; did you mean " + " or ".join(f'"{by_key[key]}"' for key in nearest) + "?" if nearest else ""


def first_few(lines: Sequence[str], most: int = 10) -> str:
    """Return an indented list to end a message with."""
    more = [f"and {len(lines) - most:,} more"] if len(lines) > most else []
    return "".join(f"\n  {line}" for line in (*lines[:most], *more))

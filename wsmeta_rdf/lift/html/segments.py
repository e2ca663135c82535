"""Heß and Kushmerick's segmentation (section 2.5): each token goes to the nearest field.

Tokens are words and the tags that start a new line. A tie goes to the following field.
"""

import re
from bisect import bisect_left, bisect_right

from wsmeta_rdf.lift.html.page import Control, Page
from wsmeta_rdf.lift.plain_text import squeeze

# Tokens on either side of a field. Some frameworks put a whole page in one form, and a control outside
# any form has the whole page around it.
REACH_IN_FORM = 100
REACH_OUTSIDE = 12

_TOKEN = re.compile(r"[\n\r]|\S+")


def segments(page: Page) -> dict[Control, str]:
    edges = sorted({0, len(page.text), *(edge for form in page.forms for edge in (form.start, form.end))})
    tokens: dict[Control, list[str]] = {control: [] for control in page.fields}
    for left, right in zip([None, *page.fields], [*page.fields, None], strict=True):
        start, end = left.offset + 1 if left else 0, right.offset if right else len(page.text)
        # Text beyond the edge of a form says nothing of a field on this side of it.
        inner = edges[bisect_left(edges, start) : bisect_right(edges, end)]
        if inner:
            after = _TOKEN.findall(page.text, start, inner[0]) if left else []
            before = _TOKEN.findall(page.text, inner[-1], end) if right else []
        else:
            between = _TOKEN.findall(page.text, start, end)
            after, before = between[: len(between) // 2], between[len(between) // 2 :]
        if left:
            tokens[left] += ("".join(left.content).split() + after)[: _reach(left)]
        if right:
            tokens[right] += before[-_reach(right) :]
    return {control: squeeze(" ".join(found)) for control, found in tokens.items()}


def _reach(control: Control) -> int:
    inside = control.form and control.form.start <= control.offset < control.form.end
    return REACH_IN_FORM if inside else REACH_OUTSIDE

"""Damage of the kinds that editors, downloads and people do to a file."""

from hypothesis import strategies as st

_SCRAPS = [bytes([byte]) for byte in b"<>\"'#:.,;|\\/()[]{}%&@_ \t\r\n\0\xe9\xff"]
_SCRAPS += [b"", b"http://", b"null", b"\\u0000", b"\\ud800", b"&#13;", b"1e999", b"\xef\xbb\xbf"]


@st.composite
def damaged(draw, samples):
    data = draw(st.sampled_from(samples))
    chance = draw(st.randoms(use_true_random=True))  # Seeded by Hypothesis, and even over the file.
    for _ in range(chance.randint(1, 3)):
        start, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        scrap = chance.choice([chance.choice(_SCRAPS)] * 3 + [data[other : other + chance.randint(1, 40)]])
        data = data[:start] + scrap + data[start + chance.choice([0, 0, 1, 1, 2, 8, 30, len(data)]) :]
    return data

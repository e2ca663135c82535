import pytest

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.syntax.encoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "ab", "label\nStraße\n12\n€5", "label\nÉ\nÀ\n°C", "“x” – ½"])
def test_short_text_comes_back(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0", "label".encode("utf-16-le"), b"a\x81\x8d"])
def test_other_bytes_are_refused(data):
    with pytest.raises(InputError, match="save it as UTF-8"):
        decode(data)

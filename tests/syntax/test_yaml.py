import pytest

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.syntax.yaml import MAX_NESTING, load


def read(text):
    return load(text.encode(), pytest.fail)


@pytest.mark.parametrize("text", ["on", "NO", "y", "=", "2021-03-04", "2021-13-45", "12:30", "1.10", "007"])
def test_plain_scalars_stay_as_written(text):
    assert read(f"{text}: {text}") == {text: text}


def test_only_unquoted_values_are_booleans_or_null():
    assert read("true: true\nnull: ~\na: 'false'\nb:") == {
        "true": True,
        "null": None,
        "a": "false",
        "b": None,
    }


def test_json_numbers_stay_as_written():
    assert read('{"version": 1.10, "big": ' + "9" * 5000 + "}") == {"version": "1.10", "big": "9" * 5000}


@pytest.mark.parametrize("text", ['{\n\t"a": ["b",],\n}', "{a: [b]}", "---\r\na:\r\n- !custom b\r\n---\r\n"])
def test_loose_spellings(text):
    assert read(text) == {"a": ["b"]}


def test_stray_characters_in_prose_do_not_end_the_file():
    assert read("a: one\x0btwo\u2028three\x9d.") == {"a": "one two three ."}


def test_merge_keys():
    assert read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}")["c"] == {
        "x": "3",
        "y": "1",
        "z": "2",
    }


@pytest.mark.parametrize("data", [b"a: 1\na: 2", b'{"a": 1, "a": 2}'])
def test_a_repeated_key_is_reported(data):
    warnings = []
    assert load(data, warnings.append) == {"a": "2"}
    assert "'a' is repeated" in warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: b\nc: d: e", "line 2, column 5: not valid YAML"),
        ("a:\n\tb: c", "line 2, column 1: .*tab"),
        ('{"a": "b"\n"c": "d"}', "line 2, column 1: not valid JSON"),
        ("a: !x%ed%a0%80 b", "not valid YAML"),
        ("a: *b", r"line 1: \*b has no anchor"),
        ("a: 1\n---\nb: 2", "2 YAML documents"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("depth", [MAX_NESTING + 1, 200_000])
@pytest.mark.parametrize(("start", "step", "end"), [("", "[", "]"), ("a: ", "{a: ", "}"), ("", "- ", "")])
def test_deep_nesting_is_refused(start, step, end, depth):
    with pytest.raises(LimitError, match="nests deeper"):
        read(start + step * depth + "1" + end * depth)


def test_aliases_that_multiply_are_refused():
    lines = ["a0: &a0 [x]"] + [f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 12)]
    with pytest.raises(LimitError, match="aliases expand"):
        read("\n".join(lines))

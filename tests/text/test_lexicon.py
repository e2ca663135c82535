import pytest

from wsmeta_rdf.text.lexicon import Lexicon, spelling


@pytest.mark.parametrize(
    "pair",
    [
        *("organisation organization", "centre center", "catalogues catalog", "favourite favorite"),
        *("cities city", "movies movie", "addresses address", "statuses status", "ids id"),
        *("qty quantity", "traveller traveler", "licences license", "identifiers id", "pwd password"),
    ],
)
def test_variants_have_one_spelling(pair):
    first, second = pair.split()
    assert spelling(first) == spelling(second)


@pytest.mark.parametrize("pair", ["news new", "hour hor", "class clas", "author authority"])
def test_different_words_stay_apart(pair):
    first, second = pair.split()
    assert spelling(first) != spelling(second)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ZIPCODE", "zip code"),
        ("txtcityname", "txt city name"),
        ("user_name", "username"),
        ("capacity", "capacity"),
        ("coverage", "coverage"),
    ],
)
def test_words_are_split_and_joined_as_the_vocabulary_has_them(text, expected):
    assert Lexicon(["zip code", "city", "username", "cover", "age"]).words(text) == expected.split()

import pytest

from wsmeta_rdf.text.words import stem, stems, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("departureCity", "departure city"),
        ("HTTPStatusCode", "http status code"),
        ("imageURLs", "image urls"),
        ("_BOOK_TITLE", "book title"),
        ("user[address2]", "user address 2"),
        ("Straße", "strasse"),
        ("ＥＭＡＩＬ", "email"),
        ("Pre\u0301nom", "prenom"),
        ("почтовыйИндекс", "почтовыи индекс"),
        ("पूरा नाम", "पूरा नाम"),
        ("名", "名"),
        ("メールaddress", "メー ール address"),
        ("-- *", ""),
    ],
)
def test_words(text, expected):
    assert words(text) == tuple(expected.split())


def test_name_is_no_stop_word():
    assert stems("the first name of a user") == ["first", "name", "user"]


@pytest.mark.parametrize(
    ("word", "expected"),
    # From Porter's paper. The later English stemmer gives "general", "tie" and "sky".
    [
        ("generalizations", "gener"),
        ("oscillators", "oscil"),
        ("ties", "ti"),
        ("hopping", "hop"),
        ("skies", "ski"),
    ],
)
def test_the_stemmer_is_porters_original(word, expected):
    assert stem(word) == expected

from wsmeta_rdf.text.terms import terms


def test_the_worked_example_of_section_2_5():
    assert terms("Enter name: name1", "text") == ["enter", "name", "name", "TypeText"]


def test_single_characters_become_symbols_and_outer_digits_go():
    assert terms("the 3 x 2003 4adults b2b", "select") == [
        *("SingleDigit", "SingleLetter", "Number", "adult", "b2b", "TypeSelect")
    ]

import pytest

from tests.learn.records import catalogue, concept, kept, operation, predict, service, vocabulary
from wsmeta_rdf.model.items import Catalogue, Parameter
from wsmeta_rdf.model.namespaces import XSD

DATATYPES = vocabulary(
    *("city", "colour", "company name", "date of birth", "name", "username", "url", "郵便番号", "Фамилия"),
    concept("email address", synonyms=("email",)),
    concept("postal code", synonyms=("zip code",), autocomplete=("postal-code",)),
    concept("phone number", controls=("tel",)),
    concept("number", controls=("number",)),
    concept("travel class", synonyms=("class",)),
    concept("telex", deprecated=True),
    concept("isbn", definition="The identifier of a book."),
)


def field(name="f", **fields):
    return Parameter(name, 0, **{"control": "text"} | fields)


def guess(item, name="op"):
    ranked = predict("vocabulary", catalogue(operation(name, item)), {}, datatype=DATATYPES)
    return next(iter(kept(ranked).values()), None)


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("zipcode", "postal code"),
        ("strCustomerEmail", "email address"),
        ("CityName", "city"),
        ("colors", "colour"),
        ("birth_date", "date of birth"),
        ("USER_NAME", "username"),
        ("phone_nr", "phone number"),
        (Parameter("Name", 0, path=("Company",)), "company name"),
        (Parameter("string", 0, path=("Cities",)), "city"),
        (Parameter("x", 0, xsd_type=XSD + "anyURI"), "url"),
        (Parameter("x", 0, description="The city. It must be spelt in full."), "city"),
        (field("ctl00$Main$Panel2$txtCity"), "city"),
        (field(caption="Your e-mail (never shown in any city):"), "email address"),
        (field(autocomplete="shipping postal-code"), "postal code"),
        (field(control="tel"), "phone number"),
        (field(caption="郵便番号"), "郵便番号"),
        (field(caption="ФАМИЛИЯ *"), "Фамилия"),
    ],
)
def test_a_name_that_says_a_concept_is_kept(item, expected):
    assert guess(item) == expected


@pytest.mark.parametrize(
    "item",
    [
        *("EmailCount", "capacity", "flange", "telex"),
        Parameter("ShowEmail", 0, xsd_type=XSD + "boolean"),
        Parameter("Kurtosis", 0, xsd_type=XSD + "double"),
    ],
)
def test_an_item_that_fits_no_concept_is_weak(item):
    assert guess(item) is None


def test_a_synonym_that_drops_a_modifier_is_less_sure():
    ranked = predict("vocabulary", catalogue(operation("op", "class", "email")), {}, datatype=DATATYPES)
    assert ranked["op/class"][0][1] < 0.8 < ranked["op/email"][0][1]


def test_a_definition_gives_a_weak_guess():
    ranked = predict("vocabulary", catalogue(operation("op", "bookId")), {}, datatype=DATATYPES)
    assert ranked["op/bookId"][0][0] == "isbn"


@pytest.mark.parametrize("output", ["GetCityByZipCodeResult", "return"])
def test_a_result_is_what_its_operation_gets(output):
    items = catalogue(operation("GetCityByZipCode", outputs=[output]))
    assert list(kept(predict("vocabulary", items, {}, datatype=DATATYPES)).values()) == ["city"]


def test_levels_inform_each_other_through_typical_concepts():
    datatypes = vocabulary(
        "author", "isbn", *(concept(f"{k} title", synonyms=("title",)) for k in ("book", "job"))
    )
    domains = vocabulary(
        concept("d1", typical=("author", "isbn", "book title")), concept("d2", typical=("job title",))
    )
    forms = operation("x", *map(field, ("author", "isbn", "title"))), operation("y", field("title"))
    found = kept(predict("vocabulary", Catalogue(forms=forms), {}, datatype=datatypes, domain=domains))
    assert (found["x"], found["x/title"], found.get("y/title")) == ("d1", "book title", None)
    given = predict("vocabulary", Catalogue(forms=forms), {"y": "d2"}, datatype=datatypes, domain=domains)
    assert kept(given)["y/title"] == "job title"


def test_a_service_is_placed_by_its_text_but_not_by_calling_itself_a_web_service():
    services = (
        service("a", operation("GetWeather"), description="Weather forecasts for any town."),
        service("b", description="A web service."),
    )
    ranked = predict("vocabulary", Catalogue(services), {}, category=vocabulary("weather", "web"))
    assert kept(ranked) == {"a": "weather"}


def test_thousands_of_concepts_do_not_drown_a_match():
    many = vocabulary("city", *(f"property {i} code" for i in range(4000)), "", "?")
    ranked = predict(
        "vocabulary", catalogue(operation("op", "city", "code", "property77code")), {}, datatype=many
    )
    assert kept(ranked) == {"op/city": "city", "op/property77code": "property 77 code"}


def test_items_that_read_alike_share_one_ranking():
    city = Parameter("city", 0, path=("Address",))
    ranked = predict(
        "vocabulary", catalogue(operation("a", city), operation("b", city)), {}, datatype=DATATYPES
    )
    assert ranked["a/Address/city"] is ranked["b/Address/city"]

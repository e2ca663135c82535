import random
import re

import pytest

from benchmarks import align as tracks
from benchmarks.align_speed import generate
from wsmeta_rdf.align.default.repair import axiom
from wsmeta_rdf.align.methods import align
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.matches import Wishes
from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.terms import local_name, to_ntriples
from wsmeta_rdf.reason.closure import close
from wsmeta_rdf.store.ontologies import read_ontology
from wsmeta_rdf.syntax.rdf import parse_rdf

HEADER = "".join(f"@prefix {name}: <{space}> .\n" for name, space in PREFIXES.items())
S, T = "http://example.org/s#", "http://example.org/t#"


def ontology(space, turtle):
    return read_ontology(parse_rdf(f"{HEADER}@prefix : <{space}> .\n{turtle}".encode(), space).triples)


def matches(source, target, background=(), **wishes):
    known = [ontology("http://example.org/b#", each) for each in background]
    return align(ontology(S, source), ontology(T, target), wishes=Wishes(**wishes), background=known)


def found(*arguments, **wishes):
    chosen = (each for each in matches(*arguments, **wishes) if each.selected)
    return {f"{local_name(each.source)}{each.relation}{local_name(each.target)}" for each in chosen}


def classes(names):
    """Declare "Cat Dog<Animal"."""
    parts = (name.partition("<") for name in names.split())
    return "".join(
        f":{name} a owl:Class {f'; rdfs:subClassOf :{up}' if up else ''} .\n" for name, _, up in parts
    )


def labelled(name, *labels):
    synonyms = "".join(f'; skos:altLabel "{each}"' for each in labels[1:])
    return f':{name} a owl:Class ; rdfs:label "{labels[0]}" {synonyms} .\n'


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Colour_Printers", "colorPrinter"),
        ("Valve_of_the_Engine", "EngineValve"),
        ("Gearbox", "Gear_Box"),
        ("SecondFloor", "Floor_II"),
        ("CustAddr", "CustomerAddress"),
        ("HR_Manager", "HumanResourcesManager"),
        ("Warehouse", "Warehause"),
        ("ZipCode", "Postcode"),
    ],
)
def test_variants_of_a_name_match(one, other):
    assert found(classes(f"{one} Tree"), classes(f"{other} Tree")) == {f"{one}={other}", "Tree=Tree"}


@pytest.mark.parametrize(
    ("one", "other"), [("Floor_2", "Floor_3"), ("LeftWing", "RightWing"), ("C0012", "C0012")]
)
def test_contrasting_names_and_codes_do_not(one, other):
    assert found(classes(f"{one} Tree"), classes(f"{other} Tree")) == {"Tree=Tree"}


def test_synonyms_are_learned_from_other_terms():
    teachers = "".join(
        labelled(f"x{n}0", f"kfz {w}", f"car {w}") for n, w in enumerate(["tax", "key", "park"])
    )
    source, target = (
        labelled("a1", "kfz insurance") + classes("Tree"),
        labelled("b1", "car insurance") + classes("Tree"),
    )
    assert "a1=b1" not in found(source, target)
    assert "a1=b1" in found(source + teachers, target)


def test_a_background_ontology_bridges_names():
    source, target = labelled("a1", "aspirin"), labelled("b1", "ASA 500")
    assert found(source, target) == set()
    assert found(source, target, [labelled("c1", "ASA 500", "aspirin")]) == {"a1=b1"}


def test_thesauri_match_in_any_language_but_not_by_false_friends():
    source = ':a1 a skos:Concept ; skos:prefLabel "Hund"@de .'
    source += ':a2 a skos:Concept ; skos:prefLabel "Gift"@de, "poison"@en .'
    target = ':b1 a skos:Concept ; skos:prefLabel "dog"@en, "Hund"@de .'
    target += ':b2 a skos:Concept ; skos:prefLabel "gift"@en, "Geschenk"@de .'
    assert found(source, target) == {"a1=b1"}


def test_comments_match_where_names_do_not():
    comment = 'a owl:Class ; rdfs:comment "A written demand for payment of goods that were delivered" .'
    assert found(f":Xq {comment}" + classes("Tree"), f":Zk {comment}" + classes("Tree")) == {
        "Xq=Zk",
        "Tree=Tree",
    }


def test_shared_instances_match_their_classes_and_are_aligned_only_on_request():
    def people(sort, key, prefix):
        return "".join(f':{prefix}{n} a :{sort} ; rdfs:label "Ann {n}" ; :{key} "{n}@x" .' for n in range(20))

    source, target = people("Kunde", "post", "k"), people("Buyer", "mail", "b")
    source, target = source + ":post a owl:DatatypeProperty .", target + ":mail a owl:DatatypeProperty ."
    assert found(source, target) == {"Kunde=Buyer", "post=mail"}
    assert found(source, target, instances=True) == {"Kunde=Buyer", "post=mail"} | {
        f"k{n}=b{n}" for n in range(20)
    }


def test_a_property_needs_its_domain_to_fit():
    def schema(domain):
        return classes("Ship Song Tree") + f":length a owl:DatatypeProperty ; rdfs:domain :{domain} ."

    others = [classes("Alpha Beta Gamma Delta Kappa"), classes("Red Green Blue Pink Grey")]
    assert "length=length" in found(schema("Ship") + others[0], schema("Ship") + others[1])
    assert "length=length" not in found(schema("Ship") + others[0], schema("Song") + others[1])


def directory(paths):
    numbers = {path: 100 + number for number, path in enumerate(paths)}
    lines = (
        f':n{number} a skos:Concept ; skos:prefLabel "{path.rpartition("/")[2]}"'
        + (f" ; skos:broader :n{numbers[path.rpartition('/')[0]]} ." if "/" in path else " .")
        for path, number in numbers.items()
    )
    return "\n".join(lines), {f"n{number}": path for path, number in numbers.items()}


def test_a_directory_is_matched_by_its_paths():
    below = ("", "/History", "/History/Other", "/Shops", "/Shops/Other", "/Other")
    common = [topic + rest for topic in ("Music", "Music/Jazz", "Sport", "Sport/Golf") for rest in below]
    source, ours = directory([*common, "Food", "Food/History", "Art", "Art/Museums", "Cars", "Cars/Museums"])
    target, theirs = directory([*reversed(common), "Law", "Law/Shops", "Art", "Art/Art museums", "Cars"])
    paths = {(ours[one], theirs[other]) for one, other in (each.split("=") for each in found(source, target))}
    assert paths == {(path, path) for path in [*common, "Art", "Cars"]} | {("Art/Museums", "Art/Art museums")}


def random_schema(seed, name):
    """Thirty classes and forty properties, under the names that `name` gives to their numbers."""
    luck = random.Random(seed)
    lines = [f":{name(n)} rdfs:subClassOf :{name(luck.randrange(n))} ." for n in range(1, 30)]
    for n in range(30, 70):
        domain, range_ = name(luck.randrange(30)), name(luck.randrange(30))
        lines.append(f":{name(n)} a owl:ObjectProperty ; rdfs:domain :{domain} ; rdfs:range :{range_} .")
    return "\n".join(lines)


def test_structure_alone_matches_a_scrambled_copy_but_not_a_stranger():
    source = random_schema(1, lambda n: f"a{n:03}")
    copy = found(source, random_schema(1, lambda n: f"b{n * 37 % 71:03}"))
    assert copy <= {f"a{n:03}=b{n * 37 % 71:03}" for n in range(70)}
    assert len(copy) >= 60
    assert found(source, random_schema(2, lambda n: f"b{n:03}")) == set()


def test_the_last_leaves_are_not_matched_for_being_the_last():
    shared = "Cat<Animal Cow<Animal Hen<Animal Oak<Plant Elm<Plant Animal<Life Plant<Life"
    assert "Dog=Fish" not in found(classes(f"{shared} Dog<Animal"), classes(f"{shared} Fish<Animal"))
    assert found(classes("Oak<Tree Tree<Plant"), classes("Van<Car Car<Vehicle")) == set()


def test_duplicates_share_a_partner():
    target = labelled("b1", "lorry") + labelled("b2", "truck")
    assert found(labelled("a1", "lorry", "truck"), target) == {"a1=b1", "a1=b2"}


def test_a_deprecated_term_is_no_target():
    target = labelled("old1", "invoice") + ":old1 owl:deprecated true ." + labelled("new1", "bill", "invoice")
    assert [each.target for each in matches(classes("Invoice"), target)] == [T + "new1"]


def test_broader_and_narrower_come_on_request():
    source, target = classes("Drink Cider<Drink RedWine<Drink WhiteWine<Drink"), classes("Drink Wine<Drink")
    assert found(source, target) == {"Drink=Drink"}
    assert found(source, target, subsumption=True) == {
        "Drink=Drink", "Cider<Drink", "RedWine<Wine", "WhiteWine<Wine", "Drink>Wine"
    }  # fmt: skip


def test_decisions_hold_and_guide():
    source, target = classes("Other<Qx"), labelled("o1", "Other") + labelled("o2", "Other")
    target += ":o1 rdfs:subClassOf :Zk . :o2 rdfs:subClassOf :Wv ."
    accepted = frozenset({(S + "Qx", "=", T + "Wv")})
    assert {each.claim: each.weight for each in matches(source, target, accepted=accepted)}[
        min(accepted)
    ] == 1
    assert found(source, target, accepted=accepted) == {"Qx=Wv", "Other=o2"}
    assert found(source, target, rejected=frozenset({(S + "Other", "=", T + "o2")})) == {"Other=o1"}


@pytest.mark.parametrize(
    "apart",
    [":Plant owl:disjointWith :Building .", ":Plant rdfs:subClassOf [ owl:complementOf :Building ] ."],
)
def test_repair_leaves_the_weakest_mapping_of_a_conflict_for_review(apart):
    source = classes("Plant Building Oak<Plant Barn<Building Nursery<Plant") + apart
    target = classes("Plant Building Oak<Plant Barn<Building Nursery<Building")
    assert "Nursery=Nursery" in found(source.removesuffix(apart), target)
    assert found(source, target) == {"Plant=Plant", "Building=Building", "Oak=Oak", "Barn=Barn"}
    assert [each.source for each in matches(source, target) if not each.selected] == [S + "Nursery"]


def test_a_class_that_was_unsatisfiable_costs_no_mapping():
    source = classes("Plant Building Odd<Plant Odd<Building") + ":Plant owl:complementOf :Building ."
    assert found(source, classes("Plant Building")) == {"Plant=Plant", "Building=Building"}


def test_repair_agrees_with_the_reasoner_on_generated_hierarchies():
    luck = random.Random(0)
    apart = "".join(f":C{n:07} owl:disjointWith :C{n + 1:07} ." for n in luck.sample(range(10, 80), 30))
    source, target = (ontology(S, "\n".join(generate(400, side)) + apart) for side in ("source", "target"))
    result = align(source, target)

    def unsatisfiable(chosen):
        axioms = to_ntriples(axiom(each.claim, source, target) for each in chosen)
        return {
            each.concept for each in close({"s": source.triples + target.triples + axioms}).unsatisfiable()
        }

    assert sum(each.selected for each in result) > 300
    assert unsatisfiable(each for each in result if each.selected) == unsatisfiable([])
    assert unsatisfiable(each for each in result if each.weight > 0.8) > unsatisfiable([])


def test_nothing_matches_nothing():
    assert found("", classes("Tree")) == found(classes("C001"), classes("D002")) == set()


def test_an_unknown_method_is_refused():
    with pytest.raises(UsageError, match="default or omap"):
        align(ontology(S, ""), ontology(T, ""), "magic")


def disguised(original, seed):
    """Shuffle the triples, and the terms, and rename the namespace and the individuals."""
    luck = random.Random(seed)
    names = {}
    for iri, entity in original.entities.items():
        mute = entity.kind == "individual"
        names[iri] = f"http://n{seed}.example/o#" + (f"i{luck.getrandbits(60)}" if mute else local_name(iri))
    lines = re.sub(r"<([^>]*)>", lambda m: f"<{names.get(m[1], m[1])}>", original.triples.decode()).split(
        " .\n"
    )[:-1]
    luck.shuffle(lines)
    read = read_ontology("".join(line + " .\n" for line in lines).encode())
    entities = list(read.entities.items())
    luck.shuffle(entities)
    return type(read)(read.iri, dict(entities), read.others, read.triples), {
        new: old for old, new in names.items()
    }


@pytest.mark.parametrize(
    ("track", "name"), [("benchmark", "202"), ("benchmark", "258"), ("conference", "cmt-ekaw")]
)
def test_order_namespaces_and_individuals_names_do_not_matter(dataset, track, name):
    dataset(track)
    (task,) = tracks.tasks(track, name)
    (source, ours), (target, theirs) = disguised(task.source, 1), disguised(task.target, 2)
    before = {(each.source, each.target, each.selected) for each in align(task.source, task.target)}
    assert {
        (ours[each.source], theirs[each.target], each.selected) for each in align(source, target)
    } == before
    assert len(before) > 10


@pytest.mark.parametrize(
    "turtle",
    [
        classes("Egg<Hen Hen<Egg Farm<Farm") + ":Egg owl:disjointWith :Farm .",
        ":owns a owl:ObjectProperty . :ann a owl:NamedIndividual .",
        classes(" ".join(f"Part{'x' * 12}{n}<Thing" for n in range(300))),
        labelled("a1", "???") + labelled("a2", "the") + labelled("a3", "郵便番号") + labelled("a4", "of"),
    ],
    ids=["cycles", "no classes", "a hub", "odd names"],
)
def test_an_ontology_matches_itself(turtle):
    itself = ontology(S, turtle)
    terms = {iri for iri, each in itself.entities.items() if each.kind != "individual"}
    result = align(itself, itself, wishes=Wishes(subsumption=True))
    assert {each.claim for each in result if each.selected} == {(iri, "=", iri) for iri in terms}


def test_repair_sees_a_group_too_large_to_spell_out():
    members = " ".join(f":x{n:03}" for n in range(300))
    apart = f"[] a owl:AllDisjointClasses ; owl:members (:Plant :Building {members}) ."
    shared = "Plant Building Oak<Plant Barn<Building"
    result = found(classes(f"{shared} Nursery<Plant") + apart, classes(f"{shared} Nursery<Building"))
    assert result == {"Plant=Plant", "Building=Building", "Oak=Oak", "Barn=Barn"}

import pytest

from benchmarks.shacl_suite import cases, passes
from wsmeta_rdf.reason.shacl import check_shapes


@pytest.fixture(scope="module")
def core(dataset):
    return cases(dataset("shacl-w3c") / "core")


def test_every_core_case_gives_the_expected_results(core):
    assert len(core) == 98
    assert [case.name for case in core if not passes(case, "auto")] == []


def test_pyshacl_gives_the_same_findings_in_the_same_words(core):
    pytest.importorskip("shacl")
    for case in core:
        fast, reference = (check_shapes(case.data, case.shapes, engine) for engine in ("shacl", "pyshacl"))
        assert fast.findings == reference.findings, case.name


def test_sparql_cases_pass_save_the_optional_shapes_graph_variable(dataset):
    suite = cases(dataset("shacl-w3c") / "sparql")
    assert len(suite) == 23
    assert [case.name for case in suite if not passes(case, "auto")] == ["pre-binding/shapesGraph-001"]


def test_a_case_fails_when_only_its_results_are_wrong(core):
    case = next(case for case in core if case.name == "property/minCount-001")
    wrong = type(case)(**vars(case) | {"data": case.data.replace(b"#InvalidPerson>", b"#Other>")})
    assert not check_shapes(wrong.data, wrong.shapes).conforms
    assert not passes(wrong, "auto")

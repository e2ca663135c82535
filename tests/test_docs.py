import doctest
import re
import shutil
from pathlib import Path

import pytest

from tests.samples import EXAMPLE

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("kb/*.md")])


def test_the_python_example_runs(home):
    shutil.copytree(EXAMPLE, "kb")
    failed, attempted = doctest.testfile(
        str(ROOT / "docs" / "commands.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []

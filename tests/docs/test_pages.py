"""The manual stays true: its examples run, and its links lead somewhere."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

import parlour
import parlour_tui
from parlour.hall import Config, ConfigFile

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_EXAMPLES = [page for page in PAGES if ">>> " in page.read_text(encoding="utf-8")]


def test_the_api_page_has_examples():
    assert ROOT / "docs" / "api.md" in WITH_EXAMPLES


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_give_what_they_show(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_page_puts_a_password_in_a_url(page):
    assert re.findall(r"\w+://[^\s/@]*:[^\s/@]*@\S*", page.read_text(encoding="utf-8")) == []


def test_the_hosting_page_gives_the_real_defaults(tmp_path):
    (text,) = re.findall(
        r"(?s)```toml\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8")
    )
    (tmp_path / "parlour.toml").write_text(text)
    assert ConfigFile(tmp_path / "parlour.toml").current == Config()


def test_the_released_examples_still_give_what_they_showed():
    page = ROOT / "tests" / "fixtures" / "released" / "api.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 50) == (0, True)


def modules_with_examples():
    for package in (parlour, parlour_tui):
        folder = Path(package.__file__).parent
        for path in sorted(folder.rglob("*.py")):
            if ">>> " in path.read_text(encoding="utf-8"):
                parts = path.relative_to(folder.parent).with_suffix("").parts
                yield ".".join(parts).removesuffix(".__init__")


@pytest.mark.parametrize("module", list(modules_with_examples()))
def test_examples_in_the_source_give_what_they_show(module):
    results = doctest.testmod(importlib.import_module(module))
    assert (results.failed, results.attempted > 0) == (0, True)

"""The manual's Python runs, and its links lead somewhere.

The blocks of a page share a namespace and an empty folder. A block whose first line is a comment with the path of
a source file is a quotation, and must stand in that file.
"""

import os
import re
import shutil
import sys
import traceback
from pathlib import Path

import pytest

from tests.processes import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
QUOTATION = re.compile(r"# (\S+/\S+\.py)\n(.*)", re.DOTALL)
# Files that only real Paddle can write.
GIVEN = {"paddle_graphs.md": {"exported": ROOT / "tests/programs/exported/jit_convnet"}}
# It adds devices, which must happen before the first tensor.
ALONE = "distributed.md"
PASSED = "passed"


def blocks(page):
    """Each Python block, with the number of lines above it."""
    text = page.read_text("utf-8")
    for found in re.finditer(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        yield text.count("\n", 0, found.start(1)), found[1]


def run_page(page, folder):
    # A file of its own, since `to_static` reads the source of a function. Its line numbers are the page's.
    source = ""
    for line, block in blocks(page):
        source += "" if QUOTATION.match(block) else "\n" * (line - source.count("\n")) + block
    for name, given in GIVEN.get(page.name, {}).items():
        shutil.copytree(given, folder / name)
    script = folder / f"{page.stem}_md.py"
    script.write_text(source, "utf-8")
    os.chdir(folder)
    exec(compile(source, script, "exec"), {"__name__": "__main__"})


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    for pages in ([page for page in PAGES if page.name != ALONE], [ROOT / "docs" / ALONE]):
        run("-m", "tests.test_docs", folder, *pages, cwd=ROOT)
    return {page.name: (folder / f"{page.name}.outcome").read_text("utf-8") for page in PAGES}


@pytest.mark.slow
def test_the_code_runs(outcomes):
    failures = [f"{name}: {outcome}" for name, outcome in outcomes.items() if outcome != PASSED]
    assert not failures, "\n".join(failures)


def test_quotations_are_current():
    quotations = [found for page in PAGES for _, block in blocks(page) if (found := QUOTATION.match(block))]
    assert quotations and [each[0] for each in quotations if each[2] not in (ROOT / each[1]).read_text()] == []


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), f"{path} does not exist"
        assert not anchor or anchor in anchors(target), f"{target.name} has no heading {anchor}"


if __name__ == "__main__":
    scratch, *chosen = map(Path, sys.argv[1:])
    for each in chosen:
        (scratch / each.stem).mkdir()
        try:
            run_page(each, scratch / each.stem)
            outcome = PASSED
        except Exception:
            outcome = traceback.format_exc()
        (scratch / f"{each.name}.outcome").write_text(outcome, "utf-8")

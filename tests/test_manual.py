"""The Markdown files agree with each other and with the source: their links, and the README's figures."""

import re

import pytest

from tests.checkout import CHECKOUT

PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md"), *CHECKOUT.glob("clients/*/*.md")])
SOURCE_FOLDERS = "benchmarks clients deploy examples noguess service solver_core tests tools training worker"
SOURCE_SUFFIXES = {
    ".html",
    ".js",
    ".lua",
    ".md",
    ".pxd",
    ".py",
    ".pyi",
    ".pyx",
    ".sh",
    ".toml",
    ".yaml",
    ".yml",
}


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def exists(folder, link):
    path, _, anchor = link.partition("#")
    return (folder / path).exists() and (not anchor or anchor in anchors(folder / path))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    links = [page.name + link if link.startswith("#") else link for link in links]
    assert [link for link in links if not exists(page.parent, link)] == []


def test_the_pages_that_the_source_names_exist():
    files = [
        *CHECKOUT.glob("*"),
        *(file for name in SOURCE_FOLDERS.split() for file in (CHECKOUT / name).rglob("*")),
    ]
    named = {
        (str(file.relative_to(CHECKOUT)), link)
        for file in files
        if file.suffix in SOURCE_SUFFIXES or file.name == "Makefile"
        for link in re.findall(r"\bdocs/[\w/]+\.md(?:#[\w-]+)?", file.read_text("utf-8"))
    }
    assert ("README.md", "docs/boards.md") in named
    assert sorted((file, link) for file, link in named if not exists(CHECKOUT, link)) == []


def test_the_readme_leads_to_every_page_and_every_image_is_shown():
    readme = (CHECKOUT / "README.md").read_text("utf-8")
    pages = [page.relative_to(CHECKOUT).as_posix() for page in CHECKOUT.glob("docs/**/*.md")]
    assert [page for page in pages if f"]({page})" not in readme] == []
    manual = "".join(map(prose, PAGES))
    assert [image.name for image in CHECKOUT.glob("docs/images/*") if f"/{image.name})" not in manual] == []


def test_the_readme_repeats_the_figures_of_the_benchmarks():
    figure = r"\d[\d,.]*\d"
    results = re.findall(
        r"\| ([^|]+) \|$", prose(CHECKOUT / "README.md").split("## Figures")[1].split("##")[0], re.M
    )
    repeated = set(re.findall(figure, " ".join(results)))
    assert repeated
    assert repeated <= set(re.findall(figure, prose(CHECKOUT / "docs/benchmarks.md")))

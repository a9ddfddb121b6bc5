import re
import runpy
import subprocess
import sys

import pytest

from kit import REPOSITORY, cli, write_mod
from manual import blocks, run_examples

DOCS = REPOSITORY / "docs"
GENERATED = runpy.run_path(str(DOCS / "generate.py"))["PAGES"]
# Each tutorial, and the pages whose examples go on in the same folder.
COURSES = [
    ["add-mods", "bounds", "embedding", "mod-list"],
    ["quickstart", "mod-format", "rules", "settings", "scenarios", "authoring", "ci"],
]


@pytest.mark.parametrize(
    "page",
    [
        "../README",
        "quickstart.zh-CN",
        "quickstart-drops.zh-CN",
        "games",
        "assets",
        "treasures",
        "talents",
        "delve",
        "hosting",
        "commands",
    ],
)
def test_the_examples_do_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_mod(tmp_path / "mods", "any")
    assert run_examples(f"{page}.md", succeed="drops" in page)


@pytest.mark.parametrize("pages", COURSES, ids=lambda pages: pages[0])
def test_a_reader_can_go_on_from_page_to_page(pages, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in pages:
        assert run_examples(f"{page}.md")


def test_the_shipping_page_makes_a_frozen_host_look_beside_its_executable(tmp_path):
    cli("new", "--game", tmp_path / "arena")
    host = (tmp_path / "arena/host.py").read_text("utf-8")
    # PyInstaller sets these two, and keeps the script in a folder of its own.
    frozen = f"sys.frozen, sys.executable = True, {str(tmp_path / 'arena/host.exe')!r}\n"
    line = dict(blocks("shipping.md"))["py"]
    (tmp_path / "host.py").write_text(re.sub(r"here = .*", lambda _: frozen + line, host), "utf-8")
    assert "You win." in subprocess.check_output([sys.executable, tmp_path / "host.py"], text=True)


def test_every_page_with_an_example_is_run_by_some_test():
    sources = [path.read_text("utf-8") for path in (REPOSITORY / "tests").rglob("test_*.py")]
    runners = "".join(text for text in sources if re.search(r'run_examples\(|blocks\(|/ "docs"', text))
    pages = [page for page in DOCS.glob("*.md") if re.search("```(console|python)", page.read_text("utf-8"))]
    assert [page.name for page in pages if not re.search(f'"{page.stem}(.md)?"', runners)] == []


@pytest.mark.parametrize("page", GENERATED)
def test_the_generated_pages_are_current(page):
    assert (DOCS / page).read_text("utf-8") == GENERATED[page](), "run: python dev.py generate"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for page in [REPOSITORY / "README.md", *DOCS.glob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
        for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name}: {target}"
            if heading:
                titles = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
                assert heading in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles], (
                    page.name
                )
    readme = (REPOSITORY / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_example_host_is_short_and_plays_on_without_a_broken_mod(tmp_path):
    host = REPOSITORY / "examples" / "host.py"
    assert len(host.read_text("utf-8").splitlines()) < 80
    broken = write_mod(tmp_path, "broken", "[x")
    played = subprocess.run([sys.executable, host, broken], capture_output=True, text=True, check=True)
    assert "syntax-error" in played.stderr
    assert played.stderr.endswith("\n")
    # Five safe tiles take 3 + 2 AP.
    assert played.stdout.splitlines() == [
        "hazard tiles: 1",
        "base:morning_order gives 1 AP",
        "stepping round the hazard at (2, 0)",
        "through in 2 rounds",
    ]

import re

from kit import REPOSITORY
from manual import run_examples
from modwright_diablo2.items import Item, Role

PAGE = "diablo2-items.md"


def test_the_examples_do_what_the_page_shows(capsys):
    assert run_examples(PAGE, succeed=True)
    assert f"{Role.RARE.colour} Gale Husk" in capsys.readouterr().out


def test_the_fields_that_the_page_names_exist():
    text = (REPOSITORY / "docs" / PAGE).read_text("utf-8")
    named = re.findall(r"`(\w+)`", text[text.index("In the JSON") : text.index("; the class")])
    assert {"code", "stats"} <= set(named) <= set(Item.model_fields)

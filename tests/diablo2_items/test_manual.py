from kit import REPOSITORY
from manual import run_examples
from modwright_diablo2.items import Item, Role

PAGE = "diablo2-items.md"


def test_the_examples_do_what_the_page_shows(capsys):
    assert run_examples(PAGE, succeed=True)
    assert f"{Role.RARE.colour} Gale Husk" in capsys.readouterr().out


def test_every_field_and_role_is_explained():
    text = (REPOSITORY / "docs" / PAGE).read_text("utf-8")
    assert [name for name in (*Item.model_fields, *Role) if f"`{name}`" not in text] == []

import re
import shlex

import pytest

from kit import REPOSITORY, cli
from modwright_diablo2.items import Item, Role

PAGE = (REPOSITORY / "docs" / "diablo2-items.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.split("--")[0])
def test_commands_print_what_the_page_shows(block):
    command, shown = block.split("\n", 1)
    printed = cli(*shlex.split(command)[2:]).stdout
    assert printed.startswith(shown.removesuffix("...\n")) if shown.endswith("...\n") else printed == shown


def test_the_python_example_runs(capsys):
    (example,) = blocks("python")
    exec(example, {})
    assert f"{Role.RARE.colour} Gale Husk" in capsys.readouterr().out


def test_every_field_and_role_is_explained():
    assert [name for name in (*Item.model_fields, *Role) if f"`{name}`" not in PAGE] == []

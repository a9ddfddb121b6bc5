"""What a reader must understand at once, in a laptop's window: which field is wrong, and what will change."""

import pytest

from kit import cli
from studio_kit import expect

LAPTOP = {"width": 1280, "height": 720}


@pytest.mark.parametrize(
    ("path", "name", "typed", "complaint"),
    [
        ("/balance", "seeds", "12x", "“Seeds” must be a whole number."),
        ("/balance?lang=zh-CN", "seeds", "０", "“种子数” 不能小于 1。"),
        ("/balance?study=sweep", "low", "3-", "“From” must be a whole number."),
        ("/treasures?item=base:sky_eye&view=try", "seed", "3-", "“Seed” must be a whole number."),
        ("/drops?level=1", "level", "3-", "“Monster level” must be a whole number."),
    ],
)
def test_a_refused_number_is_named_by_its_label(serve, visit, path, name, typed, complaint):
    page = visit(serve(), path)
    field = page.locator(f"input[name={name}]")
    field.select_text()
    field.press_sequentially(typed)
    field.press("Enter")
    expect(page.get_by_text(complaint)).to_be_visible()


def test_delete_names_every_file_without_scrolling(serve, visit, tmp_path):
    cli("new", tmp_path / "mine")
    page = visit(serve(mods=tmp_path / "mine"), "/treasures?item=mine:field_dressing", viewport=LAPTOP)
    page.get_by_role("button", name="Delete").click()
    for name in ("mine/treasures.toml", "mine/locale/zh-CN.toml", "mine/tests/treasures.toml"):
        expect(page.get_by_role("dialog").get_by_text(name).first).to_be_in_viewport()


def test_the_tree_fits_and_the_keystones_left_stay_in_view(serve, visit):
    page = visit(serve(), "/talents?keystones=500&buy=att_socket1", viewport=LAPTOP)
    expect(page.locator(".node", has_text="Ley Resonance")).to_be_in_viewport(ratio=1)
    page.locator(".lane").last.evaluate("lane => lane.scrollIntoView()")
    expect(page.get_by_role("status").filter(has_text="Left:")).to_be_in_viewport(ratio=1)

from kit import write_mod
from modwright_drops import copy_sample
from studio_kit import expect


def test_a_refresh_that_the_server_cuts_short_is_no_script_error_and_is_made_up_for(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine")
    page = visit(serve(mods=mod), "/treasures")
    page.route("**/catalogue*", lambda route: route.fulfill(body='{"items": ['))
    patch = '[[patch]]\nkind = "treasure"\nid = "base:sky_eye"\nset.name = "Owl"'
    (mod / "owl.toml").write_text(patch, encoding="utf-8")
    expect(page.locator(".toast")).to_contain_text("The studio has stopped")
    page.route("**/revision*", lambda route: route.fulfill(body='"cut'))
    expect(page.locator("#banner")).to_contain_text("The studio has stopped")
    page.unroute_all(behavior="wait")
    expect(page.get_by_role("heading", name="Owl", exact=True)).to_be_visible()


def test_a_tab_left_open_does_not_carry_its_draft_into_the_next_studio_on_that_port(serve, visit, tmp_path):
    trying, live = (copy_sample(tmp_path / name) for name in ("trying", "live"))
    first = serve(drops=trying)
    page = visit(first, "/drops")
    page.locator("[name=rate0]").fill("333")
    expect(page.get_by_text("1 file unsaved")).to_be_visible()
    first.stop()

    second = serve(drops=live, port=first.server.guard.port)
    page.evaluate("token => localStorage.setItem('modwright.token', token)", second.token)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#banner")).to_contain_text("other paths")
    assert second.call("drops/state")["changed"] == []
    second.stop()

    third = serve(drops=trying, port=first.server.guard.port)
    page.evaluate("token => localStorage.setItem('modwright.token', token)", third.token)
    page.reload()
    expect(page.locator("[name=rate0]")).to_have_value("333")


def test_every_name_in_the_menu_takes_one_line(serve, visit):
    page = visit(serve(), "/drops")
    assert len({link.bounding_box()["height"] for link in page.locator(".rail nav a").all()}) == 1

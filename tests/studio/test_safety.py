"""The guards, tried on a studio that the test starts."""

import http.client
import mimetypes
import shutil

import pytest

import modwright
from kit import write_mod
from modwright import Refusal
from studio_kit import expect

COIN = {"tier": "rare", "unlock": {"keystones": 5}, "params": {"shop_refresh_bonus": 1}}
SAVE = "/api/treasures/save"


def coin(into):
    return {"draft": {"new_id": "coin", "into": into, "value": COIN}}


@pytest.fixture
def mod(tmp_path):
    return write_mod(tmp_path, "mine")


def test_it_listens_on_the_loopback_address_alone(serve, mod):
    assert serve(mods=mod).server.http.socket.getsockname()[0] == "127.0.0.1"


def test_every_call_needs_this_runs_token_host_and_origin(serve, mod):
    running, other = serve(mods=mod), serve(mods=mod)
    port, token = running.server.guard.port, {"X-Studio-Token": running.token}
    for headers in (
        {},
        {"X-Studio-Token": other.token},
        {"X-Studio-Token": "é"},
        {**token, "Host": f"studio.example:{port}"},
        {**token, "Host": "127.0.0.1"},
        {**token, "Origin": "http://studio.example"},
        {**token, "Origin": other.origin},
        {**token, "Origin": "null"},
    ):
        assert running.fetch(SAVE, coin("mine"), headers)[0] == 403, headers
        assert running.fetch("/api/mods/overview", {}, headers)[0] == 403, headers
    assert running.fetch(SAVE, headers=token)[0] == 405
    assert not (mod / "treasures.toml").exists()

    as_localhost = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert running.fetch(SAVE, coin("mine"), token | as_localhost)[0] == 200
    assert (mod / "treasures.toml").exists()


def test_a_pages_frame_holds_neither_the_token_nor_the_mods(serve, tmp_path):
    running = serve(mods=write_mod(tmp_path, "mine", manifest='name = "Unannounced"'))
    status, headers, page = running.fetch("/mods", headers={})
    assert status == 200
    assert b"Unannounced" not in page
    assert running.token.encode() not in page
    for rule in ("default-src 'self'", "frame-ancestors 'none'", "require-trusted-types-for 'script'"):
        assert rule in headers["Content-Security-Policy"]
    assert running.fetch("/mods", headers={"Host": "studio.example"})[0] == 403


def test_only_a_pages_static_folder_is_served(serve, mod):
    running = serve(mods=mod)
    for path in ("/pages/mods/../api.py", "/pages/mods/..%2Fapi.py", "/static/..%5Capp.py"):
        assert running.fetch(path)[0] == 404, path
    assert running.fetch("/api/mods/_files", {})[0] == 404


def test_a_windows_registry_that_calls_scripts_plain_text_is_overruled(serve, monkeypatch):
    mimetypes.init()
    wanted = {"page.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml"}
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    running = serve()
    assert {name: running.fetch(f"/pages/mods/{name}")[1].get_content_type() for name in wanted} == wanted


@pytest.mark.parametrize(("length", "body"), [(10**9, b""), (10**5, b"[" * 10**5)], ids=["long", "deep"])
def test_an_outsize_request_is_refused_with_the_limit(serve, length, body):
    running = serve()
    connection = http.client.HTTPConnection("127.0.0.1", running.server.guard.port)
    headers = {"X-Studio-Token": running.token, "Content-Type": "application/json", "Content-Length": length}
    connection.request("POST", SAVE, body, headers)
    with connection.getresponse() as response:
        assert response.status == 413
        assert b"64 MiB" in response.read()


def test_only_what_was_opened_is_writable(serve, tmp_path, mod):
    elsewhere = write_mod(tmp_path, "mine_too")
    archive = tmp_path / "game.pvf"
    archive.touch()
    studio = serve(mods=mod / "mod.toml", drops=archive).studio
    assert studio.writable(mod / "new" / "items.toml") and studio.writable(archive)
    for path in (elsewhere / "a.toml", mod / ".." / "a.toml", tmp_path / "other.pvf"):
        with pytest.raises(Refusal, match="outside the paths"):
            studio.writable(path)


def test_a_linked_or_zipped_mod_is_not_written_to(serve, tmp_path):
    opened = tmp_path / "opened"
    write_mod(opened, "mine")
    (opened / "linked").symlink_to(write_mod(tmp_path, "linked"), target_is_directory=True)
    shutil.make_archive(opened / "zipped", "zip", write_mod(tmp_path, "zipped"))
    running = serve(mods=opened)
    assert running.call("treasures/catalogue")["writable"] == ["mine"]
    for name in ("linked", "zipped", "base"):
        assert "may change" in running.refusal("treasures/save", **coin(name))


@pytest.mark.parametrize("mods", [(), modwright.bundled_mods()], ids=["by default", "by name"])
def test_the_samples_are_never_written_to(serve, mods):
    running = serve(mods=mods)
    before = running.studio.revision()
    assert "may change" in running.refusal("treasures/save", **coin("lantern_pack"))
    assert "bundled sample" in running.refusal("treasures/save", **coin("studio_draft"))
    assert running.studio.revision() == before


def test_a_mods_text_stays_text(serve, visit, tmp_path):
    markup = "<img src=x onerror=alert(1)></script><u>"
    content = f"""
        [treasure.coin]
        name = "{markup}"
        desc = "`{markup}`"
        tier = "rare"
        unlock = {{ keystones = 5 }}
        params = {{ shop_refresh_bonus = 1 }}

        [talent.knack]
        extends = "life_temper"
        name = "{markup}"
    """
    write_mod(tmp_path, "mine", content, f'name = "{markup}"')
    write_mod(tmp_path, "broken", f'[treasure.a]\n"{markup}" = 1')
    running = serve(mods=tmp_path)
    page = visit(running, "/mods")
    for path in ("/mods", "/treasures?q=coin", "/talents", "/balance?only=mine:coin"):
        page.goto(running.origin + path)
        expect(page.locator("main")).to_contain_text(markup)
        expect(page.locator("main :is(img, u, script)")).to_have_count(0)


def test_a_window_without_the_token_shows_nothing_until_another_has_opened_the_address(serve, visit, mod):
    running = serve(mods=mod)
    page = visit(running, "/treasures?item=base:sky_eye", token=False)
    expect(page.locator("#banner")).to_contain_text("lacks this run's key")
    expect(page.locator("main")).to_have_text("")

    other = page.context.new_page()
    other.goto(running.server.address)
    other.wait_for_selector("body[data-ready]")
    assert other.url == f"{running.origin}/mods"
    expect(page.locator("[name=id]")).to_have_value("base:sky_eye")
    running.stop()
    expect(page.locator("#banner")).to_contain_text("The studio has stopped")

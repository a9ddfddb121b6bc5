from game_kit import does, relic, write_base
from kit import cli_json, write_mod
from studio_kit import expect

WIDE_EYE = """
    # 大眼 🙂
    [treasure.big_eye]
    extends = "base:sky_eye"
    name = "🙂🙂"
    target = { width = 5 }
"""


def price(keystones):
    return f'[[patch]]\nkind = "treasure"\nid = "base:morning_order"\nset.unlock.keystones = {keystones}\n'


def test_a_fault_is_shown_on_its_line_and_goes_when_the_file_is_mended(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "eyes", WIDE_EYE)
    write_mod(tmp_path, "lashes", manifest='[depends]\neyes = "*"')
    page = visit(serve(mods=tmp_path), "/mods")
    expect(page.locator(".aside a")).to_contain_text(["eyes", "lashes"])
    expect(page.locator(".diagnostic .code")).to_have_text(["vision-too-wide", "dependency-skipped"])

    page.get_by_role("link", name="eyes/items.toml:5").click()
    page.reload()
    expect(page.locator(".line.current mark")).to_have_text("5")
    expect(page.locator(".line.current + .diagnostic")).to_contain_text("vision-too-wide")
    page.get_by_text("Why?").click()
    expect(page.locator(".why p").first).to_be_visible()

    (mod / "items.toml").write_text("# nothing yet\n", encoding="utf-8")
    expect(page.get_by_text("Check passes")).to_be_visible()
    expect(page.locator(".order li b")).to_have_text(["Delve", "eyes", "lashes"])
    expect(page.locator(".source")).to_have_text("# nothing yet")


def test_a_conflict_leads_to_the_fields_history(serve, visit, tmp_path):
    write_mod(tmp_path, "cheap", price(5))
    write_mod(tmp_path, "dear", price(70))
    page = visit(serve(mods=tmp_path), "/mods")
    page.get_by_role("tab", name="Problems").press("ArrowRight")
    expect(page.locator(".diagnostic")).to_contain_text("patch-conflict")
    expect(page.locator(".step")).to_have_text(["10base", "5cheap", "70dear"])

    page.get_by_role("link", name="Morning Order").click()
    expect(page.locator(".history s")).to_have_text(["10", "5"])
    page.get_by_role("listbox").press("ArrowDown")
    expect(page.locator(".detail h2")).to_have_text("Nest Forecast")
    page.get_by_role("button", name="中文").click()
    expect(page.locator(".detail h2")).to_have_text("巢穴预告")
    page.go_back()
    expect(page.locator(".detail header code")).to_have_text("base:morning_order")


def test_a_broken_base_still_shows_its_fault(serve, tmp_path):
    running = serve(base=write_mod(tmp_path, "base", "[treasure.a\n"))
    overview = running.call("mods/overview")
    assert [d["code"] for d in overview["diagnostics"]] == ["syntax-error"]
    assert running.call("mods/source", file=overview["diagnostics"][0]["file"]) == "[treasure.a\n"


def test_only_listed_files_can_be_read(serve, tmp_path):
    mod = write_mod(tmp_path, "mine")
    (tmp_path / "notes.toml").write_text("private = true", encoding="utf-8")
    running = serve(mods=mod)
    for name in (tmp_path / "notes.toml", mod / ".." / "notes.toml"):
        assert "have no file" in running.refusal("mods/source", file=name.as_posix())
    (mod / "log.txt").write_bytes(b" " * (16 * 2**20 + 1))
    assert "over 16 MiB" in running.refusal("mods/source", file=(mod / "log.txt").as_posix())


def test_an_inherited_patch_is_listed_once(serve, tmp_path):
    write_mod(tmp_path, "cheap", price(5))
    write_mod(tmp_path, "heir", '[treasure.heir]\nextends = "base:morning_order"\ntier = "rare"')
    changes = serve(mods=tmp_path).call("mods/overview")["changes"]
    assert [(change["id"], change["path"]) for change in changes] == [
        ("base:morning_order", "unlock.keystones")
    ]


def test_a_filter_never_says_that_everything_loads_when_something_does_not(serve, visit, tmp_path):
    write_mod(tmp_path, "eyes", WIDE_EYE)
    write_mod(tmp_path, "sound")
    running = serve(mods=tmp_path)
    page = visit(running, "/mods?mod=sound")
    expect(page.locator(".empty")).to_contain_text("None in this mod, but others have some")
    page.goto(f"{running.origin}/mods?mod=removed")
    expect(page.locator(".diagnostic header")).to_have_text("Red linevision-too-wide")


def test_the_findings_are_those_of_check(serve, tmp_path):
    write_mod(tmp_path, "eyes", WIDE_EYE)
    write_mod(tmp_path, "lashes", manifest='[depends]\neyes = "*"')
    write_mod(tmp_path, "cheap", price(5))
    write_mod(tmp_path, "dear", price(70))
    shown = serve(mods=tmp_path).call("mods/overview")["diagnostics"]
    checked = cli_json("check", tmp_path, status=1)["diagnostics"]
    assert sorted(each["code"] for each in shown) == sorted(each["code"] for each in checked)


def test_a_mods_history_has_the_entries_that_it_patches(serve, visit, tmp_path):
    page = visit(serve(mods=write_mod(tmp_path, "cheap", price(5))), "/mods?tab=history&mod=cheap")
    expect(page.locator(".detail h2")).to_have_text("Morning Order")


def test_bounds_show_their_sum_and_a_budget_that_two_mods_pass(serve, visit, tmp_path):
    budget = (
        '[red_line.energy]\nbudget = { effect = "gain_energy", per = "turn", at_most = 3 }\nreason = "No."'
    )
    base = write_base(tmp_path, more=budget)
    write_mod(tmp_path / "mods", "one", relic("tea", does("turn_start", "gain_energy", 2)))
    write_mod(tmp_path / "mods", "two", relic("rum", does("turn_start", "gain_energy", 3)))
    page = visit(serve(base=base, mods=tmp_path / "mods"), "/mods?tab=bounds&mod=two")
    turn = page.locator(".bounds tbody tr").last
    expect(turn.locator("td")).to_contain_text(["gain_energy", "turn", "5", "3", "tea 2"])
    expect(turn.locator(".badge.warning")).to_have_text("5")
    turn.get_by_role("link", name="rum").click()
    expect(page.locator("[name='rules.0.do.0.amount']")).to_have_value("3")

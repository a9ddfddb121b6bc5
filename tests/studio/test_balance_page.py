import re

from kit import cli_json, write_mod
from modwright_studio.jobs import Jobs
from studio_kit import expect

# One short battle, which the hero wins against a weak enemy and never against a giant.
SHORT = '[[patch]]\nkind = "delve"\nid = "rules"\nset = { levels = 1, battles = 1, enemy_hp = 1 }'
GIANT = '[[patch]]\nkind = "delve"\nid = "rules"\nset = { enemy_hp = 100000, max_hp = 1 }'


def mods(folder):
    write_mod(folder, "short", SHORT)
    write_mod(folder, "giant", GIANT, '[depends]\nshort = "*"')
    return folder


def test_compare_one_mod_with_the_rest(serve, visit, tmp_path):
    page = visit(serve(mods=mods(tmp_path)), "/balance")
    expect(page.get_by_text("No run yet")).to_be_visible()
    page.get_by_label("Mods").last.select_option("giant")
    page.get_by_label("Seeds").fill("16")
    page.keyboard.press("Enter")
    expect(page.locator(".report tbody tr").first.locator("td").nth(3)).to_have_text("-100.0")
    expect(page.locator(".report figure [data-v]").first).to_have_attribute("data-v", "-1000")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as HTML").click()
    assert saving.value.suggested_filename == "balance-compare.html"

    (tmp_path / "giant" / "items.toml").write_text("", encoding="utf-8")
    expect(page.get_by_text("The files have changed")).to_be_visible()
    page.get_by_role("button", name="中文").click()
    expect(page.locator(".report h2")).to_have_text(re.compile("模组"))


def test_a_sweep_outlives_a_reload_can_be_cancelled_and_matches_the_command_line(serve, visit, tmp_path):
    short = write_mod(tmp_path, "short", SHORT.replace("enemy_hp = 1", "max_hp = 4"))
    page = visit(serve(mods=short), "/balance?study=sweep&path=enemy_hp&low=1&high=200&steps=3&seeds=100000")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".running")).to_contain_text("adventures")
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("heading", name="Cancelled")).to_be_visible()

    page.get_by_label("Seeds").fill("8")
    page.get_by_role("button", name="Start").click()
    swept = ("delve", "rules", "enemy_hp", "--from", 1, "--to", 200, "--steps", 3, "--seeds", 8)
    points = cli_json("balance", "sweep", *swept, "--mods", short)["curve"]
    rates = [f"{point['rate']['value'] / 10:.1f}%" for point in points]
    assert len(set(rates)) > 1
    expect(page.locator(".report table").first.locator("td:nth-child(2)")).to_have_text(rates)

    page.get_by_label("From").fill("500")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_contain_text("500")


def test_a_mod_against_the_rest_is_not_credited_with_its_dependents(serve, tmp_path):
    running = serve(mods=mods(tmp_path))
    run = running.call("balance/compare", mod="short", seeds=4)
    assert running.finish(run) == "done"
    section = running.call("balance/report", run=run)["sections"][0]
    assert section["rows"][0][2] == "100.0%"
    assert "Left out of both sides: `giant`" in section["notes"][-1]


def test_every_tab_sees_one_list_of_runs(serve, visit, tmp_path):
    running = serve(mods=write_mod(tmp_path, "short", SHORT))
    assert running.finish(running.call("balance/compare", seeds=2)) == "done"
    page = visit(running, "/balance?study=sweep&path=enemy_hp&low=1&high=200&steps=3&seeds=100000")
    for _ in range(3):
        page.get_by_label("Seeds").press("Enter")
    expect(page.locator(".runs a")).to_have_text([re.compile("^Sweep.*Playing"), re.compile("^Compare")])
    page.get_by_label("From").fill("3-")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("must be a whole number")).to_be_visible()

    other = visit(running, "/balance")
    other.get_by_role("button", name="Cancel").click()
    expect(page.locator(".runs a")).to_have_count(1)
    page.locator(".runs a").click()
    expect(page.locator(".report")).to_contain_text("2 seeds")


def test_runs_that_came_to_nothing_push_out_no_report():
    jobs = Jobs()
    kept = jobs.start("balance", lambda job: "report")
    for _ in range(50):
        jobs.find(jobs.start("balance", lambda job: 1 / 0)).thread.join()
    assert jobs.result("balance", kept) == "report"
    assert len(jobs.of("balance")) == 21

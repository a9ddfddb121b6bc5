import json

import pytest

from drops_support import pack_folder, tree, unpack, writable_copy, write
from kit import cli_json
from modwright_drops import Editor, Filter, copy_sample
from studio_kit import control, expect, press

TABLE = "etc/independent_drop.etc"


def enter(field, text):
    field.fill(text)
    field.press("Tab")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def save(page):
    press(page, "Review and save")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_text("Nothing unsaved")).to_be_visible()


def edit_elsewhere(running, function, **arguments):
    running.call(f"drops/{function}", revision=running.call("drops/state")["revision"], **arguments)


def test_one_rate_changed_in_the_real_archive_is_the_only_token_that_differs(serve, visit, shared, tmp_path):
    original = shared / "dnf/archives/real-table.pvf"
    archive = writable_copy(original, tmp_path / "Script.pvf")
    page = visit(serve(drops=archive, names=shared / "dnf/real/item-names.tsv"), "/drops")
    rows = page.get_by_role("listbox").get_by_role("option")
    expect(page.get_by_text("2,473 of 2,473")).to_be_visible()
    page.get_by_role("listbox").press("End")
    expect(page.locator(".form header")).to_contain_text("#2472")
    assert rows.count() < 50
    control(page, "filter").select_option("2")
    expect(page.get_by_text("150 of 2,473")).to_be_visible()

    control(page, "filter").select_option("")
    page.get_by_role("searchbox").fill("3229")
    rows.filter(has=page.get_by_text("· Monster 17")).first.click()
    expect(control(page, "rate3")).to_have_value("600000")
    page.get_by_role("radiogroup", name="Party").get_by_role("radio", name="4").click()
    expect(page.locator(".odds tbody td").last).to_have_text("2.33")
    enter(control(page, "rate0"), "600000")
    expect(page.locator(".odds tbody td").last).to_have_text("3.77")

    page.keyboard.press("Control+s")
    expect(page.locator(".summary h3")).to_contain_text("1 source")
    expect(page.locator(".diff b")).to_have_text(["300000", "600000"])
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_text("Backup: Script.pvf.bak")).to_be_visible()
    reopened = visit(serve(drops=archive), "/drops?" + page.url.partition("?")[2])
    expect(control(reopened, "rate0")).to_have_value("600000")

    before, after = (dict(unpack(file.read_bytes())) for file in (original, archive))
    old, new = before.pop(TABLE), after.pop(TABLE)
    assert before == after
    tokens = [(old[at : at + 5], new[at : at + 5]) for at in range(2, max(len(old), len(new)), 5)]
    integer = {rate: b"\2" + rate.to_bytes(4, "little") for rate in (300_000, 600_000)}
    assert [pair for pair in tokens if pair[0] != pair[1]] == [(integer[300_000], integer[600_000])]
    assert (tmp_path / "Script.pvf.bak").read_bytes() == original.read_bytes()


def test_form_and_text_share_one_draft_and_one_history_through_a_reload(serve, visit, export):
    written = (export / TABLE).read_text("utf-8")
    page = visit(serve(drops=export), "/drops?record=2")
    enter(control(page, "rate0"), "lots")
    expect(page.get_by_role("alert")).to_contain_text("takes a whole number")
    enter(control(page, "rate0"), "２５０,０００")
    enter(control(page, "cap"), "7")
    expect(page.locator(".odds tbody")).to_contain_text("25%")
    expect(page.locator("[aria-invalid]")).to_have_count(0)

    page.get_by_role("link", name="line 9").click()
    box = page.get_by_role("textbox", name="Text")
    by_form = written.replace("\t125000\t", "\t250000\t").replace("3\t4\t3\t0", "3\t4\t7\t0")
    expect(box).to_have_value(by_form)
    box.fill(by_form.replace("[/independent drop]", ""))
    open_tab(page, "Records")
    expect(page.get_by_text("the forms are closed")).to_be_visible()

    page.reload()
    press(page, "Undo")
    expect(control(page, "cap")).to_have_value("7")
    page.keyboard.press("Control+z")
    expect(control(page, "cap")).to_have_value("3")
    page.keyboard.press("Control+y")
    expect(control(page, "cap")).to_have_value("7")
    assert (export / TABLE).read_text("utf-8") == written
    save(page)
    assert (export / TABLE).read_text("utf-8") == by_form


def test_typing_lands_where_the_caret_is_in_a_file_too_long_to_lay_out_whole(serve, visit, export):
    notes = "".join(f"// note {number}\n" for number in range(1, 5001))
    written = notes + (export / TABLE).read_text("utf-8")
    (export / TABLE).write_text(written, "utf-8")
    page = visit(serve(drops=export), "/drops?tab=text&line=1000")
    box, gutter = page.get_by_role("textbox", name="Text"), page.locator(".gutter")
    expect(gutter).to_contain_text("1000")
    box.press("End")
    page.keyboard.press("Tab")
    page.keyboard.type("a\n// b")
    assert box.input_value().count("\n") < 1000

    page.locator(".text-box").evaluate("box => box.scrollBy(0, 40_000)")
    expect(gutter).to_contain_text("3000")
    assert "// note 3000\n" in box.input_value()
    page.keyboard.type("c")
    expect(gutter).to_contain_text("1001")
    page.keyboard.press("Control+End")
    page.keyboard.type("// end")
    save(page)
    assert (export / TABLE).read_text("utf-8") == written.replace(
        "note 1000\n", "note 1000\ta\n// bc\n"
    ) + "// end"


def test_neither_a_stale_form_nor_stale_text_overwrites_newer_work(serve, visit, export):
    running = serve(drops=export)
    page = visit(running, "/drops")
    expect(control(page, "rate0")).to_have_value("200000")
    newer = (export / TABLE).read_text("utf-8").replace("5001\t200000", "5001\t111")
    edit_elsewhere(running, "set_text", path=TABLE, typed=newer)
    enter(control(page, "rate0"), "222")
    expect(page.get_by_text("this edit was not made")).to_be_visible()
    expect(control(page, "rate0")).to_have_value("111")

    open_tab(page, "Text")
    box = page.get_by_role("textbox", name="Text")
    expect(box).to_have_value(newer)
    edit_elsewhere(running, "remove", where={"indexes": [0]})
    box.fill(newer + "// mine\n")
    expect(page.get_by_text("Your text is not in it")).to_be_visible()
    page.reload()
    expect(box).to_have_value(newer + "// mine\n")
    assert running.call("drops/state")["counts"]["records"] == 6
    press(page, "Replace it with my text")
    expect(page.get_by_role("tab", name="Records")).to_contain_text("7")


def test_records_are_added_copied_converted_and_deleted_and_their_lists_edited(serve, visit, export):
    page = visit(serve(drops=export), "/drops")
    dialog, form = page.get_by_role("dialog"), page.locator(".form")
    press(page, "Add")
    dialog.get_by_label("Item", exact=True).fill("marsh pearl")
    expect(page.locator("#known-item option")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(form.locator("header")).to_contain_text("#7")

    control(page, "mode").select_option(label="Inline list")
    press(form, "Add a row")
    page.keyboard.type("99")
    enter(form.get_by_label("Weight").last, "0")
    form.get_by_role("button", name="Move up").last.click()
    expect(form.locator("tbody td.numeric")).to_have_text(["0%", "100%"])
    press(form, "Copy the record")
    expect(form.locator("header")).to_contain_text("#8")
    control(page, "mode").select_option(label="Shared list")
    press(dialog, "Convert")

    form.get_by_role("link", name="Open").click()
    expect(form).to_contain_text("changes the record that draws from it")
    enter(form.get_by_label("Weight").first, "300")
    expect(form.locator("tbody td.numeric")).to_have_text(["75%", "25%"])
    open_tab(page, "Balance")
    enter(form.get_by_label("Slope"), "450")
    open_tab(page, "Records")
    page.get_by_role("listbox").get_by_text("Reed Cloak").click()
    expect(form.locator("header")).to_contain_text("#3")
    control(page, "mode").select_option(label="Direct item")
    dialog.get_by_role("combobox").select_option("6002")
    press(dialog, "Convert")
    expect(control(page, "item")).to_have_value("6002")
    page.get_by_role("listbox").get_by_text("Warden Key").click()
    expect(form.locator("header")).to_contain_text("#4")
    press(form, "Delete the record")
    save(page)

    saved = Editor(export)
    drops = [(record.item, record.entries, record.lists) for record in saved.records()]
    assert drops[3:5] == [(6002, (), ()), (0, (), (1, 2))]
    assert drops[6:] == [(0, ((99, 0), (5002, 100)), ()), (0, (), (3,))]
    assert saved.shared_lists()[3].entries == ((99, 300), (5002, 100))
    assert saved.balance() == [(5001, 5, 450)]


def test_a_batch_edit_is_refused_whole_until_the_unknown_mode_is_filtered_out(serve, visit, export):
    raw = "0 104 0 7 7 7 7 7 1 1 1 1 1 0 0 -1 5 [list] 1 2 [/list] [replace list] `<b>` [/replace list]\n"
    file, end = export / TABLE, "[/independent drop]"
    file.write_text(file.read_text("utf-8").replace(end, raw + end), "utf-8")
    page = visit(serve(drops=export), "/drops?record=7")
    expect(page.locator(".raw")).to_contain_text("<b>")
    expect(control(page, "rate0")).to_be_disabled()
    expect(control(page, "cap")).to_be_enabled()
    expect(page.locator(".odds")).to_contain_text("mode 5 has no handler")

    dialog = page.get_by_role("dialog")
    press(page, "Batch edit")
    dialog.get_by_label("Rate at difficulty 4").fill("9")
    press(dialog, "Apply")
    expect(dialog).to_contain_text("Nothing was changed")
    press(dialog, "Cancel")
    control(page, "filter").select_option(label="Known modes")
    page.get_by_role("listbox").get_by_text("Marsh Pearl").click()
    expect(page.locator(".form header")).to_contain_text("#2")
    page.get_by_role("link", name="All its records").click()
    expect(page.get_by_text("2 of 8")).to_be_visible()
    press(page, "Batch edit")
    dialog.get_by_label("Or multiply by").fill("3")
    dialog.get_by_label("Highest level").fill("60")
    press(dialog, "Apply")
    expect(dialog).to_contain_text("One of them has a rate that stops at a million")
    press(dialog, "Close")
    save(page)
    records = Editor(export).records(Filter(indexes=[1, 2, 3, 7]))
    assert [(r.rates[0], r.level_max) for r in records] == [(50_000, 0), (375_000, 60), (30_000, 60), (7, 0)]
    assert raw in (export / TABLE).read_text("utf-8")


def test_a_draft_outlasts_the_server_and_waits_when_the_file_changes_under_it(serve, visit, export):
    running = serve(drops=export)
    page = visit(running, "/drops")
    enter(control(page, "rate0"), "333")
    expect(page.get_by_text("1 file unsaved")).to_be_visible()
    running.studio.memory.clear()
    page.reload()
    expect(page.get_by_text("draft was restored")).to_be_visible()
    expect(control(page, "rate0")).to_have_value("333")

    theirs = (export / TABLE).read_text("utf-8").replace("5001\t200000", "5001\t444")
    (export / TABLE).write_text(theirs, "utf-8")
    expect(page.locator(".diff .removed")).to_contain_text("5001\t444")
    expect(page.locator(".conflicts")).to_contain_text("monster-101-5001")
    press(page, "Drop my draft")
    press(page.get_by_role("dialog"), "Cancel")
    press(page, "Drop my draft")
    press(page.get_by_role("dialog"), "Discard")
    expect(control(page, "rate0")).to_have_value("444")
    assert page.evaluate("Object.keys(localStorage)") == ["modwright.token"]
    press(page, "Undo")
    expect(control(page, "rate0")).to_have_value("333")


def test_the_sample_can_be_edited_in_chinese_but_never_saved(serve, visit, tmp_path):
    running, before = serve(), tree(copy_sample(tmp_path / "before"))
    page = visit(running, "/drops?lang=zh-CN")
    enter(control(page, "rate0"), "5")
    press(page, "查看修改")
    expect(page.locator(".diff .added")).to_contain_text("5001\t5\t")
    expect(page.get_by_role("dialog").locator("footer button")).to_have_text(["关闭"])
    assert "never changed" in running.refusal("drops/save", revision=running.call("drops/state")["revision"])
    assert tree(copy_sample(tmp_path / "after")) == before


def test_the_reason_for_a_refused_save_is_in_sight(serve, visit, export):
    file = export / TABLE
    records = "".join(f"0 {id} 9 1 1 1 1 1 1 1 1 1 1 0 0 -1 0\n" for id in range(80))
    file.write_text(f"[independent drop]\n{records}[/independent drop]\n", "utf-8")
    file.chmod(0o444)
    running = serve(drops=export)
    edit_elsewhere(running, "update", where={}, change={"rates": {0: 5}})
    page = visit(running, "/drops")
    press(page, "Review and save")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_role("dialog").get_by_text("read-only").first).to_be_in_viewport()
    file.chmod(0o644)
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_text("Nothing unsaved")).to_be_visible()


def test_typing_before_the_text_has_loaded_jams_nothing(serve, visit, export):
    written, held = (export / TABLE).read_text("utf-8"), []
    page = visit(serve(drops=export), "/drops")
    page.route("**/api/drops/text?*", lambda route: held.append(route))
    open_tab(page, "Text")
    box = page.get_by_role("textbox", name="Text")
    with page.expect_request("**/api/drops/text?*"):
        page.reload()
    box.click(force=True)
    page.keyboard.type("early")
    held[-1].continue_()
    page.unroute("**/api/drops/text?*")
    expect(box).to_have_value(written)
    box.fill(written + "// late")
    expect(page.get_by_text("1 file unsaved")).to_be_visible()


def test_text_that_was_kept_without_its_file_is_ignored(serve, visit, export):
    page = visit(serve(drops=export), "/drops")
    enter(control(page, "cap"), "2")
    expect(page.get_by_text("1 file unsaved")).to_be_visible()
    [key] = page.evaluate("Object.keys(localStorage).filter((key) => key.endsWith('.files'))")
    jammed = json.dumps({"path": None, "text": "early", "view": None})
    page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)", [key.replace(".files", ".typing"), jammed]
    )
    page.reload()
    open_tab(page, "Text")
    assert "[independent drop]" in page.locator("textarea:enabled").input_value()


def test_a_comment_is_not_reported_as_saved_into_an_archive(serve, visit, export, tmp_path):
    archive = pack_folder(export, tmp_path / "Script.pvf")
    packed, page = archive.read_bytes(), visit(serve(drops=archive), "/drops?tab=text")
    box = page.locator("textarea:enabled")
    box.fill(box.input_value() + "// a note\n")
    expect(page.locator(".problems")).to_contain_text("cannot store comments")
    press(page, "Review and save")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot store comments")
    assert archive.read_bytes() == packed


@pytest.mark.parametrize("leave_by", ["record", "tab"])
def test_a_refused_value_does_not_vanish_in_silence(serve, visit, export, leave_by):
    page = visit(serve(drops=export), "/drops")
    control(page, "rate0").fill("12a")
    if leave_by == "record":
        page.get_by_role("listbox").get_by_text("Warden Key").click()
    else:
        open_tab(page, "Balance")
    expect(page.locator(".toast")).to_contain_text("not “12a”")


@pytest.mark.parametrize("moved", ["table", "folder", "archive"])
def test_a_file_that_is_moved_away_is_noticed_and_the_draft_waits(serve, visit, export, tmp_path, moved):
    source = pack_folder(export, tmp_path / "Script.pvf") if moved == "archive" else export
    page = visit(serve(drops=source), "/drops")
    enter(control(page, "rate0"), "333")
    expect(page.get_by_text("1 file unsaved")).to_be_visible()
    path = export / TABLE if moved == "table" else source
    away = path.rename(tmp_path / "away")
    expect(page.get_by_text("cannot be read now")).to_be_visible()
    away.rename(path)
    expect(page.get_by_text("cannot be read now")).to_be_hidden()
    save(page)
    assert Editor(source).records()[0].rates[0] == 333


def test_another_programs_edit_of_another_record_is_merged(serve, visit, export):
    page = visit(serve(drops=export), "/drops")
    enter(control(page, "rate0"), "333")
    expect(page.get_by_text("1 file unsaved")).to_be_visible()
    cli_json("drops", "remove", export, "--index", 2)
    expect(page.get_by_text("merged with its changes")).to_be_visible()
    save(page)
    assert [record.rates[0] for record in Editor(export).records()[:3]] == [333, 50_000, 10_000]


def test_simplified_chinese_finds_traditional_names(serve, visit, export):
    write(
        export,
        {"monster/lantern_toad.mob": "[name] `燈籠蟾蜍`", "stackable/warden_key.stk": "[name] `鐵鑰匙`"},
    )
    page = visit(serve(drops=export), "/drops?lang=zh-CN")
    page.get_by_role("searchbox").fill("灯笼")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)
    expect(page.locator(".form h2")).to_have_text("燈籠蟾蜍")
    control(page, "item").fill("铁钥匙")
    expect(page.locator("#known-item option")).to_have_attribute("label", "鐵鑰匙 (铁钥匙)")
    control(page, "item").press("Tab")
    expect(control(page, "item")).to_have_value("5003")


def test_a_draft_is_saved_as_a_mod(serve, visit, export, tmp_path):
    (tmp_path / "pack").mkdir()
    write(tmp_path, {"pack/other/mod.toml": 'id = "other"\nversion = "1.0.0"'})
    page, on_disk = visit(serve(drops=export, mods=tmp_path / "pack"), "/drops"), tree(export)
    enter(control(page, "rate0"), "500000")
    press(page, "Save as a mod")
    control(page, "mod_id").fill("candles")
    press(page, "Save the mod")
    expect(page.locator(".toast")).to_contain_text("candles_table")
    [record] = cli_json("drops", "list", "--mods", tmp_path / "pack", "--index", 0)["records"]
    assert (record["rates"][0], tree(export)) == (500_000, on_disk)

    press(page, "Save as a mod")
    control(page, "folder").select_option("")
    with page.expect_download() as download:
        press(page, "Save the mod")
    assert download.value.suggested_filename == "my_drops.zip"

// One item: its draft, what the server says of the draft, and saving it.

import {
  actions,
  address,
  button,
  call,
  confirm,
  debounce,
  diagnosticList,
  dialog,
  diffView,
  failure,
  fill,
  h,
  icon,
  isError,
  latest,
  notice,
  rich,
  segmented,
  t,
  toast,
} from "../studio.js";
import { NEW, continueAsNew, drafts, home, listLink, same, scope } from "./drafts.js";
import { itemForm, whyReadOnly } from "./form.js";

const PAUSE_MS = 120;
const NOT_IN_THE_FORM = { items: null, kinds: null, carriable: null };
const FIRST_ID = "new_item";

const fileView = ({ name, diff }) =>
  h("section.panel", h("header", h("h3", t("edit.will_write")), h("code.muted", name)), diffView(diff));

export function itemView(page, key) {
  const { card, trial } = page.look;
  const blank = () => page.look.blank(page);
  const saved = () => page.catalogue.items.find((item) => item.id === key);
  const back = h("a.button.quiet", { href: listLink() }, icon("back"), t("edit.all"));
  const draft = drafts.get(key) ?? fresh();
  const form = itemForm(page, draft, saved, edited);
  const [element, verdict] = [h("div"), h("aside.stack.sticky.verdict", { "aria-live": "polite" })];
  const editor = h(".split.end.editor", form.element, verdict);
  const board = trial(page, () => ({
    id: key === NEW ? `${draft.into}:${draft.new_id}` : key,
    draft: isDirty() ? draft : null,
  }));
  const preview = latest(() => call("preview", { ...scope, draft }));
  const checkSoon = debounce(check, PAUSE_MS);
  let [closed, blocked, saving] = [false, false, false];

  function fresh() {
    const value = key === NEW ? blank() : saved().value;
    return {
      item: key === NEW ? null : key,
      new_id: FIRST_ID,
      into: "",
      opened: key === NEW ? {} : structuredClone(value),
      value: structuredClone(value),
    };
  }

  function isDirty() {
    return key === NEW || !same(draft.opened, draft.value);
  }

  function remember() {
    const untouched = key === NEW ? draft.new_id === FIRST_ID && same(draft.value, blank()) : !isDirty();
    drafts.set(key, untouched ? undefined : draft);
  }

  function edited() {
    remember();
    blocked = false;
    verdict.setAttribute("aria-busy", "true");
    updateButtons();
    checkSoon();
  }

  /** Take the files' value of some fields as the starting point, and with `adopt` as the form's value too. */
  function rebase(current, fields, adopt) {
    for (const field of fields) {
      for (const side of adopt ? [draft.opened, draft.value] : [draft.opened]) {
        if (field in current) side[field] = structuredClone(current[field]);
        else delete side[field];
      }
    }
    remember();
    if (adopt) form.draw();
  }

  async function check() {
    if (closed) return;
    let shown;
    try {
      const answer = await preview();
      if (closed) return;
      // Each mod sees the entry in its own way, which is no change to the files.
      const switched = draft.seen_by && draft.seen_by !== answer.into;
      draft.seen_by = answer.into;
      if (switched && answer.stale.length) return (rebase(answer.current, answer.stale, false), check());
      const moved = Object.keys({ ...answer.current, ...draft.opened }).filter(
        (field) =>
          !same(answer.current[field], draft.opened[field]) &&
          [draft.opened, answer.current].some((side) => same(side[field], draft.value[field])),
      );
      if (moved.length) rebase(answer.current, moved, true);
      blocked = answer.stale.length > 0 || answer.diagnostics.some(isError);
      const faults = answer.fields.filter((field, index) => field && isError(answer.diagnostics[index]));
      form.mark({ faults, shown: answer.shown });
      shown = report(answer);
    } catch (error) {
      shown = failure(error, check);
    }
    if (closed) return;
    verdict.removeAttribute("aria-busy");
    fill(verdict, shown);
    updateButtons();
  }

  function report({ card: item, diagnostics, stale, current, files, changed_later }) {
    const settle = (adopt) => () => (rebase(current, stale, adopt), edited());
    const choices = h(
      ".row",
      button(t("edit.keep_mine"), settle(false)),
      button(t("edit.take_files"), settle(true)),
    );
    const fields = stale.map((field) => `\`${field}\``).join(" ");
    return [
      stale.length > 0 && h(".stack.tight", notice("warning", t("edit.stale", { fields })), choices),
      item && card(item, { page }),
      changed_later && notice("info", t("edit.changed_later")),
      diagnostics.length ? diagnosticList(diagnostics) : notice("ok", t("edit.clean")),
      files.map(fileView),
    ];
  }

  async function save() {
    if (saving || !isDirty()) return;
    if (!page.catalogue.writable.length) return toast(whyReadOnly(page.catalogue), "info");
    if (blocked) return toast(t("edit.fix_first"), "error");
    saving = true;
    const sent = structuredClone(draft);
    const result = await call("save", { ...scope, draft: sent })
      .catch((error) => (check(), Promise.reject(error)))
      .finally(() => (saving = false));
    // What was typed while the save was on its way stays a draft.
    Object.assign(draft, { item: result.id, opened: sent.value });
    drafts.drop(key);
    if (!same(draft.opened, draft.value)) drafts.set(result.id, draft);
    toast(t("edit.saved", { files: result.files.join(", ") }));
    if (key === NEW && !closed) {
      closed = true;
      address.set({ item: result.id });
    }
    await page.reload();
  }

  async function remove() {
    if (!page.catalogue.writable.length) return toast(whyReadOnly(page.catalogue), "info");
    const request = { ...scope, draft: { item: key, into: draft.into, opened: draft.opened, delete: true } };
    const { diagnostics, files } = await call("preview", request);
    const [title, owner] = [t("edit.delete_title", saved()), saved().mod];
    if (diagnostics.some(isError))
      return dialog(title, h(".stack", h("p", t("edit.cannot_delete")), diagnosticList(diagnostics)));
    const hint = t(owner === draft.into ? "edit.delete_hint" : "edit.disable_hint", {
      owner,
      mod: draft.into,
    });
    // The first file's lines may fill the dialog, so all the names come before them.
    const quoted = files.map(({ name }) => `\`${name}\``);
    const names = h("p", rich(t("edit.files_changed", { files: quoted.join(", ") })));
    const body = h(".stack", h("p", rich(hint)), names, files.map(fileView));
    if (!(await confirm(title, body, t("edit.delete"), "danger"))) return;
    const result = await call("save", request);
    drafts.drop(key);
    toast(t("edit.saved", { files: result.files.join(", ") }));
    address.set({ item: null, view: null });
    await page.reload();
  }

  async function discard() {
    if (!(await confirm(t("edit.discard_title"), t("edit.discard_hint"), t("edit.discard"), "danger")))
      return;
    Object.assign(draft, fresh(), { into: draft.into });
    form.draw();
    edited();
    if (trying()) board.follow();
  }

  /** Windows share a draft; one that kept its own copy would overwrite the other's with the next key. */
  function draftChanged(changed) {
    if (changed !== key) return;
    Object.assign(draft, drafts.get(key) ?? { ...fresh(), into: draft.into });
    form.draw();
    return follow();
  }

  function duplicate() {
    const value = { ...draft.value, name: t("edit.copy_name", { name: draft.value.name ?? saved().name }) };
    // They translate the old name.
    for (const field in value) if (field.startsWith("name@")) delete value[field];
    return continueAsNew(`${key.split(":")[1]}_copy`, { into: draft.into, value });
  }

  const trying = () => page.catalogue.playable && address.get("view") === "try";

  const discardButton = button(t("edit.discard"), discard, { name: "discard" });
  const saveButton = button(t("edit.save"), save, { kind: "primary", icon: "save", name: "save" });

  // The buttons are kept, not made again: an answer may arrive in the middle of a click.
  function updateButtons() {
    discardButton.disabled = !drafts.get(key);
    saveButton.setAttribute("aria-disabled", !isDirty() || blocked || !page.catalogue.writable.length);
  }

  function drawActions() {
    const views = [
      ["", t("edit.edit")],
      ["try", t("edit.try")],
    ];
    updateButtons();
    actions(
      back,
      page.catalogue.playable &&
        segmented(views, trying() ? "try" : "", (view) => address.go({ view }), t("views")),
      key !== NEW && button(t("edit.duplicate"), duplicate, { icon: "copy", name: "duplicate" }),
      key !== NEW && button(t("edit.delete"), remove, { icon: "trash", iconOnly: true, name: "delete" }),
      discardButton,
      saveButton,
    );
  }

  let drawnFor = null;
  async function follow() {
    const { writable, scratch, set_aside } = page.catalogue;
    const opening = !element.firstChild;
    const homes = writable.length ? writable : [scratch];
    // A draft waits for a mod that is broken for the moment, rather than move to another.
    if (![...homes, ...set_aside].includes(draft.into)) {
      // Base is the game's: a modder who changed it would have a mod that works on no other machine.
      const owner = saved()?.mod === "base" ? null : saved()?.mod;
      draft.into = [owner, home.load()].find((mod) => homes.includes(mod)) ?? homes.at(-1);
    }
    // The form is left alone when it can be, as someone may be typing in it.
    const basis = JSON.stringify([homes, { ...page.catalogue, ...NOT_IN_THE_FORM }]);
    if (drawnFor !== (drawnFor = basis)) form.draw();
    const wanted = trying() ? board.element : editor;
    if (!wanted.parentNode) fill(element, wanted);
    if (opening && key === NEW && !drafts.get(key)) form.element.querySelector("[name=id]").select();
    drawActions();
    await (trying() ? board.follow() : check());
  }

  const undo = () => trying() && board.undo();
  return { element, follow, save, undo, draftChanged, close: () => (closed = true) };
}

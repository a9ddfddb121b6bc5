// The Text tab: the same draft as the forms, as the game's script.

import { address, attempt, button, diagnosticList, download, draft, fill, h, notice, select, t, toast } from "/static/studio.js";
import { ask, edit, flush, soon, state } from "./draft.js";
import { placeLink } from "./words.js";

const LINE_HEIGHT = 20;
const store = draft("typing");

/** What was typed but is not in the draft yet: its `path`, its `text` and the `view` that it was typed into. */
let unsent = store.load();
addEventListener("pagehide", () => unsent && store.save(unsent));

export const hasUnsentText = () => Boolean(unsent);
const forget = () => ((unsent = null), store.clear());
const lineAt = (text, offset) => text.slice(0, offset).split("\n").length;

export function textView() {
  const box = h("textarea", { wrap: "off", spellcheck: "false", "aria-label": t("tab.text"), oninput, onkeydown, onblur: flush });
  const [gutter, files, trouble, faults] = [h("pre.gutter", { "aria-hidden": true }), h("div"), h(".faults"), h(".problems.scroll")];
  let [view, path, leaving, lines] = [null, null, false, 0];
  box.addEventListener("scroll", () => (gutter.scrollTop = box.scrollTop));

  function number() {
    if (lines === (lines = lineAt(box.value))) return;
    gutter.textContent = Array.from({ length: lines }, (_, at) => at + 1).join("\n");
    gutter.scrollTop = box.scrollTop;
  }

  function oninput() {
    unsent = { path, text: box.value, view };
    number();
    soon(send);
  }

  function onkeydown(event) {
    // The game's tools split on tabs, so Tab types one. Escape lets the next Tab leave.
    if (event.key === "Tab" && !event.shiftKey && !leaving) {
      event.preventDefault();
      box.setRangeText("\t", box.selectionStart, box.selectionEnd, "end");
      oninput();
    }
    leaving = event.key === "Escape";
  }

  async function send() {
    const sent = unsent;
    if (!sent) return;
    try {
      await edit(sent.view, "set_text", { path: sent.path, typed: sent.text }, { shown: true });
      if (unsent === sent) forget();
      fill(trouble);
    } catch (error) {
      if (!error.diagnostics) throw error;
      if (!unsent) return;
      store.save(unsent);
      if (!box.isConnected) toast(t("text.waiting"), "error");
      const insist = () => ((unsent.view.revision = state.revision), send());
      const giveUp = () => (forget(), (view = null), fill(trouble), refresh());
      const choices = [button(t(error.stale ? "text.insist" : "retry"), error.stale ? insist : send), button(t("text.give_up"), giveUp)];
      fill(trouble, notice("error", error.stale ? t("text.stale") : t("not_taken", { message: error.message }), choices));
    }
  }

  function reveal(line, start, end = start) {
    box.setSelectionRange(start, end);
    const top = (line - 1) * LINE_HEIGHT;
    if (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 2 * LINE_HEIGHT) box.scrollTop = top - box.clientHeight / 3;
  }

  function goToLine(line) {
    const all = box.value.split("\n");
    const start = all.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    box.setSelectionRange(start, start);
    box.focus({ preventScroll: true });
    reveal(line, start, start + (all[line - 1] ?? "").length);
  }

  function replace(text, sameFile) {
    const [old, { scrollTop }] = [box.value, box];
    box.value = text;
    const now = box.value;
    let same = 0;
    while (sameFile && same < now.length && old[same] === now[same]) same++;
    box.scrollTop = scrollTop;
    if (old !== now) reveal(lineAt(now, same), same);
    number();
  }

  async function refresh() {
    const asked = state.paths.includes(address.get("file")) ? address.get("file") : state.paths[0];
    const wanted = unsent && state.paths.includes(unsent.path) ? unsent.path : asked;
    const { revision, text } = await ask("text", { path: wanted });
    const isOpening = path !== wanted;
    if (isOpening && unsent?.text === text.replace(/\r\n?/g, "\n")) forget();
    if (unsent && isOpening) {
      [view, path] = [unsent.view, unsent.path];
      replace(unsent.text);
      send();
    } else if (!unsent && (isOpening || view?.revision !== revision)) {
      [view, path] = [{ revision }, wanted];
      replace(text, !isOpening);
    }
    const choose = async (file) => (await send(), address.go({ file, line: null }));
    const options = state.paths.map((each) => [each, state.changed.includes(each) ? `${each} •` : each]);
    fill(files, select(options, path, choose, { name: "file", "aria-label": t("text.file") }));
    toRecord.hidden = path !== state.paths[0] || !state.counts?.records;
    if (Number(address.get("line")) > 0) goToLine(Number(address.get("line")));
    address.set({ line: null });

    const errors = state.errors ? (await ask("problems")).diagnostics.filter(({ severity }) => severity === "error") : [];
    faults.hidden = !errors.length;
    fill(faults, diagnosticList(errors, { link: placeLink }));
  }

  const openRecord = async () => {
    const [line, { rows }] = [lineAt(box.value, box.selectionStart), await ask("records")];
    address.go({ tab: null, record: (rows.findLast((row) => row.line <= line) ?? rows[0]).index, q: null, mode: null });
  };
  const toRecord = button(t("text.to_record"), () => attempt(openRecord), { kind: "quiet", icon: "edit" });
  const saveCopy = button(t("text.download"), () => attempt(async () => (await send(), download("draft_file", { path }))), { kind: "quiet", icon: "download" });
  const header = h("header", files, h("small.grow.clip", t("text.keys")), toRecord, saveCopy);
  faults.hidden = true;
  return { element: h(".texts", h("section.panel.text", header, trouble, h(".sheet-of-text", gutter, box)), faults), refresh };
}

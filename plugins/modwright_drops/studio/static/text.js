// The Text tab: the same draft as the forms, as the game's script.

import {
  address,
  button,
  diagnosticList,
  download,
  draft,
  fill,
  h,
  isError,
  notice,
  select,
  t,
  toast,
} from "/static/studio.js";
import { ask, edit, flush, soon, state } from "./draft.js";
import { textBox } from "./text-box.js";
import { placeLink } from "./words.js";

const store = draft("typing");

/** What was typed but is not in the draft yet: its `path`, its `text` and the `view` that it was typed into. */
let unsent = store.load()?.view ? store.load() : null;
addEventListener("pagehide", () => unsent && store.save(unsent));

export const hasUnsentText = () => Boolean(unsent);
const forget = () => ((unsent = null), store.clear());

export function textView() {
  const [files, trouble, faults] = [h("div"), h(".faults"), h(".problems.scroll", { hidden: true })];
  let [view, path] = [null, null];
  const onInput = () => ((unsent = { path, text: box.text(), view }), soon(send));
  const box = textBox(t("tab.text"), { onInput, onBlur: flush });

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
      if (!box.element.isConnected) toast(t("text.waiting"), "error");
      const insist = () => ((unsent.view.revision = state.revision), send());
      const giveUp = () => (forget(), (view = null), fill(trouble), refresh());
      const choices = [
        button(t(error.stale ? "text.insist" : "retry"), error.stale ? insist : send),
        button(t("text.give_up"), giveUp),
      ];
      fill(
        trouble,
        notice("error", error.stale ? t("text.stale") : t("not_taken", { message: error.message }), choices),
      );
    }
  }

  async function refresh() {
    const asked = state.paths.includes(address.get("file")) ? address.get("file") : state.paths[0];
    const wanted = unsent && state.paths.includes(unsent.path) ? unsent.path : asked;
    const { revision, text } = await ask("text", { path: wanted });
    const isOpening = path !== wanted;
    if (isOpening && unsent?.text === text.replace(/\r\n?/g, "\n")) forget();
    if (unsent && isOpening) {
      [view, path] = [unsent.view, unsent.path];
      box.replace(unsent.text);
      send();
    } else if (!unsent && (isOpening || view?.revision !== revision)) {
      [view, path] = [{ revision }, wanted];
      box.replace(text, !isOpening);
    }
    const choose = async (file) => (await send(), address.go({ file, line: null }));
    const options = state.paths.map((each) => [each, state.changed.includes(each) ? `${each} •` : each]);
    fill(files, select(options, path, choose, { name: "file", "aria-label": t("text.file") }));
    toRecord.hidden = path !== state.paths[0] || !state.counts?.records;
    if (Number(address.get("line")) > 0) box.selectLine(Number(address.get("line")));
    address.set({ line: null });

    const errors = state.errors ? (await ask("problems")).diagnostics.filter(isError) : [];
    faults.hidden = !errors.length;
    fill(faults, diagnosticList(errors, { link: placeLink }));
  }

  const openRecord = async () => {
    const [line, { rows }] = [box.caretLine(), await ask("records")];
    address.go({
      tab: null,
      record: (rows.findLast((row) => row.line <= line) ?? rows[0]).index,
      q: null,
      mode: null,
    });
  };
  const toRecord = button(t("text.to_record"), openRecord, { kind: "quiet", icon: "edit" });
  const saveCopy = button(t("text.download"), async () => (await send(), download("draft_file", { path })), {
    kind: "quiet",
    icon: "download",
  });
  const header = h("header", files, h("small.grow.clip", t("text.keys")), toRecord, saveCopy);
  return {
    element: h(".texts", h("section.panel.column.text", header, trouble, box.element), faults),
    refresh,
  };
}

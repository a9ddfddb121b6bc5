// Reviewing the difference and saving it, and the choice when a draft and the files have both changed.

import {
  address,
  button,
  confirm,
  dialog,
  diffView,
  downloadButton,
  figure,
  fill,
  h,
  notice,
  number,
  percent,
  t,
  table,
  toast,
} from "/static/studio.js";
import { ask, edit, flush, state } from "./draft.js";
import { formDialog } from "./fields.js";
import { sourceName } from "./words.js";

/** Where lines were replaced one for one, mark the tokens that differ: a record is 17 numbers that look alike. */
function withTokensMarked(view) {
  const tokens = (line) => line.textContent.split(/(\s+)/);
  const run = (line, kind) => {
    const lines = [];
    for (; line?.matches(kind); line = line.nextSibling) lines.push(line);
    return lines;
  };
  for (const first of view.querySelectorAll(".removed:not(.removed + .removed)")) {
    const removed = run(first, ".removed");
    const added = run(removed.at(-1).nextSibling, ".added");
    for (const pair of added.length === removed.length ? removed.map((line, at) => [line, added[at]]) : []) {
      const [old, now] = pair.map(tokens);
      if (old.length !== now.length) continue;
      const marked = (words) => words.map((word, at) => (old[at] === now[at] ? word : h("b", word)));
      [old, now].forEach((words, side) => fill(pair[side], h("span", marked(words))).normalize());
    }
  }
  return view;
}

function fileDifferences(files) {
  return files.map(({ path, diff }) => {
    const saveCopy = downloadButton(t("text.download"), "draft_file", { path }, { kind: "quiet" });
    return h(
      ".panel.difference",
      h("header", h("code", path), saveCopy),
      diff ? withTokensMarked(diffView(diff)) : h("p.body.muted", t("save.line_ends")),
    );
  });
}

export const move = (worded, [was, now]) => (was === now ? worded(now) : `${worded(was)} → ${worded(now)}`);

/** Which sources are touched, and how their odds move. */
function summary(sources, kill) {
  const rows = sources.flatMap(({ items, ...source }) =>
    (items.length ? items : [null]).map((item, at) => ({ source: at ? null : source, item })),
  );
  const figures = (label, key, worded) => ({
    label,
    numeric: true,
    cell: ({ item }) => item && move(worded, item[key]),
  });
  const columns = [
    { label: t("source.title"), cell: ({ source }) => source && sourceName(source) },
    { label: t("tab.records"), numeric: true, cell: ({ source }) => source && move(number, source.records) },
    { label: t("item"), cell: ({ item }) => item?.name ?? h("small", t("save.same_odds")) },
    figures(t("odds.chance"), "chance", percent),
    figures(t("odds.expected"), "expected", figure),
  ];
  const header = h(
    "header",
    h("h3", t("save.sources", { count: sources.length })),
    h("small", t("save.odds_at", kill)),
  );
  return h(".panel.difference.summary", header, h(".scroll", table(columns, rows)));
}

/** What is saved is what was reviewed: the save carries the revision of the difference. */
export async function review() {
  flush();
  const kill = { difficulty: address.get("difficulty", 0), party: address.get("party", 1) };
  const reviewed = await ask("differences", kill);
  if (!reviewed.files.length) return toast(t("save.nothing"));
  const refused = document.querySelector(".faults .notice") && notice("warning", t("save.refused_fields"));
  const body = [
    refused,
    reviewed.sources.length > 0 && summary(reviewed.sources, kill),
    fileDifferences(reviewed.files),
  ];
  if (!state.can_save)
    return dialog(t("save.title"), h(".stack.asking", notice("info", t("sample_is_not_saved")), body));
  const submit = async () => {
    const backups = await edit(reviewed, "save");
    toast(
      t(backups.length ? "save.done_with_backups" : "save.done", {
        name: state.name,
        backups: backups.join(", "),
      }),
    );
  };
  return formDialog(
    t("save.title"),
    [h("p.muted", t("save.hint", { name: state.name })), body],
    t("save.submit"),
    submit,
  );
}

export async function discard() {
  flush();
  if (await confirm(t("discard.title"), t("discard.hint"), t("discard.button"), "danger"))
    await edit(state, "discard");
}

export function conflictView() {
  const element = h(".stack.scroll");
  const refresh = async () => {
    const shown = await ask("differences");
    const choices = h(
      ".row.wrap",
      button(t("conflict.mine"), () => edit(shown, "resolve", { mine: true })),
      button(t("conflict.theirs"), () => edit(shown, "resolve", { mine: false })),
      button(t("conflict.drop"), discard, { kind: "danger" }),
    );
    const conflicts = state.conflicts.map(({ path, id, kind }) =>
      h("li", h("code", id || path), " ", t(`conflict.${kind}`)),
    );
    fill(
      element,
      notice("warning", t("conflict.about")),
      h(".panel", h(".body.stack.tight", h("ul.conflicts", conflicts), choices)),
      h("p.muted", t("conflict.below")),
      fileDifferences(shown.files),
    );
  };
  return { element, refresh };
}

// The two views with a list beside a detail: each field's history, and the files.

import {
  address,
  badge,
  call,
  empty,
  h,
  listbox,
  searchBox,
  select,
  show,
  sourceView,
  t,
  table,
  twoLines,
} from "/static/studio.js";
import { fileLink, historyLink, sourceLinks } from "./links.js";
import { counts } from "./order.js";

/** The element's `follow()` shows the item that the address names. */
function browser({ label, items, key, row, matches, chosen, choose, detail, filter }) {
  const list = listbox({ label, key, row, onSelect: (item) => address.go(choose(item)) });
  const pane = h("section.panel.column.detail");
  const current = () => chosen() ?? key(items[0]);
  const narrow = () =>
    list.update(
      items.filter((item) => matches(item, address.get("q").toLowerCase())),
      current(),
    );
  const search = searchBox(address.get("q"), (q) => (address.set({ q }), narrow()));
  const view = h(
    ".browser",
    h(".panel.column.finder", h(".stack.tight", search, filter?.(narrow)), list),
    pane,
  );
  view.follow = async () => {
    search.querySelector("input").value = address.get("q");
    narrow();
    await show(pane, () => detail(current()));
    pane.querySelector(".line.current")?.scrollIntoView({ block: "center" });
  };
  view.follow();
  return view;
}

export async function historyView(mod) {
  const touched = (entry) => !mod || entry.mod === mod || entry.patched_by.includes(mod);
  const items = (await call("entries")).filter(touched);
  if (!items.length) return h(".panel", empty(t("no_entries"), t("no_entries_hint")));
  const kinds = [["", t("every_kind")], ...new Set(items.map(({ kind }) => kind))];
  return browser({
    label: t("tab.history"),
    items,
    key: ({ kind, id }) => `${kind} ${id}`,
    row: (entry) => [
      twoLines(entry.name, `${entry.kind} · ${entry.id}`),
      entry.patched && badge(t("changed"), "accent"),
    ],
    matches: ({ kind, id, name }, q) =>
      ["", kind].includes(address.get("only")) && `${id} ${name}`.toLowerCase().includes(q),
    filter: (narrow) =>
      select(kinds, address.get("only"), (only) => (address.set({ only }), narrow()), {
        "aria-label": t("kind"),
      }),
    chosen: () => (address.get("id") ? `${address.get("kind")} ${address.get("id")}` : null),
    choose: ({ kind, id }) => ({ kind, id }),
    detail: (key) => fieldHistory(...key.split(/ (.*)/s)),
  });
}

async function fieldHistory(kind, id) {
  const entry = await call("history", { kind, id });
  const rows = entry.fields.flatMap(({ path, writes }) =>
    writes.map((write, index) => ({ ...write, path: index ? "" : path, past: index < writes.length - 1 })),
  );
  const place = (write) => [write.file.split("/").at(-1), write.line].filter(Boolean).join(":");
  const author = (write) => [
    h("div", write.mod, " ", write.operation !== "define" && badge(write.operation, "accent")),
    h("a.where", { href: fileLink(write) }, place(write)),
  ];
  const columns = [
    { label: t("field"), cell: (row) => h("code", row.path) },
    {
      label: t("value"),
      cell: (row) => h(row.past ? "s.mono.muted" : "span.mono", row.value ?? t("removed")),
    },
    { label: t("written_by"), cell: author },
  ];
  const parent =
    entry.parent &&
    h("span", `${t("extends")} `, h("a", { href: historyLink({ kind, id: entry.parent }) }, entry.parent));
  return [
    h("header", h(".row", h("h2", entry.name), h("code.muted", entry.id)), parent),
    h(".scroll.history", table(columns, rows)),
  ];
}

export function filesView(overview, mod) {
  const items = overview.files.filter((each) => !mod || each.mod === mod);
  if (!items.length) return h(".panel", empty(t("no_files")));
  const within = (file) => overview.diagnostics.filter((found) => found.file === file);
  const short = ({ file, mod: id }) => {
    const root = overview.mods.find((each) => each.id === id)?.path;
    return root && file.startsWith(`${root}/`) ? file.slice(root.length + 1) : file.split("/").at(-1);
  };
  return browser({
    label: t("tab.files"),
    items,
    key: ({ file }) => file,
    row: (item) => [twoLines(short(item), item.mod), counts(within(item.file))],
    matches: (item, q) => `${item.mod} ${short(item)}`.toLowerCase().includes(q),
    chosen: () => address.get("file", null),
    choose: ({ file }) => ({ file, line: null }),
    async detail(file) {
      const options = {
        diagnostics: within(file),
        line: Number(address.get("line")) || 0,
        link: sourceLinks(overview),
      };
      return [
        h("header", h("code.clip", { title: file }, file)),
        sourceView(await call("source", { file }), options),
      ];
    },
  });
}

// The Shared lists tab.

import {
  address,
  badge,
  button,
  empty,
  failure,
  field,
  h,
  listbox,
  notice,
  searchBox,
  t,
  twoLines,
} from "/static/studio.js";
import { ask, edit, flush, state } from "./draft.js";
import { formDialog, formPane } from "./fields.js";
import { rowsEditor } from "./rows.js";
import { fileName, listName, recordLink, sourceName, textLink } from "./words.js";

function listRow(shared) {
  const size = shared.size !== null && t("lists.size", { count: shared.size });
  return [
    twoLines(listName(shared), [size, t("lists.users", { count: shared.users })].filter(Boolean).join(" · ")),
    !size && badge(t("lists.missing"), "warning"),
  ];
}

function listForm(shared, form) {
  const entries = rowsEditor({
    label: t("mode.shared"),
    columns: [[t("rows.weight"), 1]],
    rows: shared.entries,
    withShares: true,
    send: (input, gather) =>
      form.send("entries", input, "set_list", () => ({ id: shared.id, entries: gather() })),
  });
  const [missing, asText] = [
    notice("warning", t("lists.missing_hint")),
    h("a", { href: textLink(shared.path) }, t("lists.as_text")),
  ];
  const users = shared.used_by.map((row) =>
    h("a.badge", { href: recordLink(row.index) }, `#${row.index} ${sourceName(row)}`),
  );
  const reach = users.length
    ? notice("info", t("lists.affects", { count: users.length }))
    : h("p.muted", t("lists.unused"));
  const nodes = [
    h(
      "header",
      h(
        ".grow",
        h(".row", h("h2.clip", fileName(shared.path)), badge(`ID ${shared.id}`)),
        h("small.clip", shared.path),
      ),
      asText,
    ),
    form.faults,
    h(".body.scroll.stack", missing, h(".stack.tight", reach, h(".row.wrap", users)), entries),
  ];
  const annotate = ({ size, names, shares }) => {
    [missing.hidden, asText.hidden] = [size !== null, size === null];
    entries.annotate(names, shares);
  };
  return { nodes, annotate };
}

export function listsView() {
  const pane = h("section.panel.column.form");
  const showForm = formPane(pane, listForm);
  const narrow = (changes) => (flush(), address.set(changes), refresh());
  const list = listbox({
    label: t("tab.lists"),
    key: ({ id }) => id,
    row: listRow,
    onSelect: ({ id }) => narrow({ list: id }),
  });

  async function add() {
    const [view, name] = [{ revision: state.revision }, h("input", { value: "list" })];
    const body = field(t("lists.name"), name, t("lists.name_hint"));
    const id = await formDialog(t("lists.add"), body, t("add.submit"), () =>
      edit(view, "add_list", { name: name.value.trim() }),
    );
    if (id !== undefined) address.go({ list: id });
  }

  async function refresh() {
    const { rows } = await ask("shared_lists");
    const wanted = address.get("find").trim().toLowerCase();
    const found = rows.filter((shared) => listName(shared).toLowerCase().includes(wanted));
    const chosen = rows.find(({ id }) => String(id) === address.get("list")) ?? found[0];
    list.update(found, chosen?.id);
    if (!chosen)
      return showForm.clear(empty(t(rows.length ? "no_match" : "lists.none"), t("lists.none_hint")));
    await ask("shared_list", { id: chosen.id }).then(
      (shared) => showForm(shared.id, shared),
      (error) => showForm.clear(failure(error, refresh)),
    );
  }

  const tools = h(
    ".stack.tight",
    searchBox(address.get("find"), (find) => narrow({ find })),
    button(t("lists.add"), add, { icon: "plus" }),
  );
  return { element: h(".browser", h(".panel.column.finder", tools, list), pane), refresh, add };
}

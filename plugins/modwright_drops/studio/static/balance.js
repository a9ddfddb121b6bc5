// The Balance tab: the table's balance values, in their own order.

import { h, t } from "/static/studio.js";
import { ask } from "./draft.js";
import { formPane } from "./fields.js";
import { rowsEditor } from "./rows.js";

function balanceForm({ rows }, form) {
  const editor = rowsEditor({
    label: t("tab.balance"),
    columns: [
      [t("balance.threshold"), 0],
      [t("balance.slope"), 0],
    ],
    rows,
    send: (input, gather) => form.send("rows", input, "set_balance", () => ({ rows: gather() })),
  });
  const body = h(".body.scroll.stack", h("p.muted", t("balance.about")), editor);
  return {
    nodes: [h("header", h("h2", t("balance.title"))), form.faults, body],
    annotate: ({ names }) => editor.annotate(names),
  };
}

export function balanceView() {
  const element = h("section.panel.column.form.balance");
  const showForm = formPane(element, balanceForm);
  return { element, refresh: async () => showForm("balance", await ask("balance")) };
}

// The editor of rows that start with an item: inline lists, shared lists and balance values.

import { button, fill, h, percent, t } from "/static/studio.js";
import { idInput, numberInput, whole } from "./fields.js";

/**
 * `columns` are the `[label, value in a new row]` of the numbers after the item.
 * `send(input, gather)` follows every change; `gather()` gives the rows, repeats and zeros included.
 */
export function rowsEditor({ label, columns, rows, disabled, withShares, send }) {
  const body = h("tbody");
  // A new row counts once it has an item.
  const counted = () => [...body.rows].filter((line) => !line.isNew || line.inputs[0].value.trim());
  const gather = () => counted().map((line) => ((line.isNew = false), line.inputs.map(whole)));
  const changed = (input) => send(input, gather);

  function lineOf([item, ...numbers]) {
    const inputs = [
      idInput(t("item"), "item", item, changed, { disabled }),
      ...numbers.map((value, at) => numberInput(columns[at][0], value, changed, { disabled })),
    ];
    const [name, share] = [h("td.name.clip"), withShares && h("td.numeric.muted")];
    const tool = (key, icon, action) => {
      const onclick = ({ currentTarget }) => {
        action();
        (line.isConnected ? currentTarget : add).focus();
        changed(null);
      };
      return button(t(`rows.${key}`), onclick, { kind: "quiet", icon, iconOnly: true, "data-tool": key });
    };
    const tools = !disabled && [
      tool("up", "back", () => line.previousSibling?.before(line)),
      tool("down", "next", () => line.nextSibling?.after(line)),
      tool("remove", "close", () => line.remove()),
    ];
    const [first, ...others] = inputs.map((input) => h("td", input));
    const line = h("tr", first, name, others, share, h("td.tools", tools));
    return Object.assign(line, { inputs, name, share, isNew: item === "" });
  }

  const append = () => body.appendChild(lineOf(["", ...columns.map(([, value]) => value)])).inputs[0].focus();
  const add = button(t("rows.add"), append, { icon: "plus", hidden: Boolean(disabled) });
  const head = h(
    "tr",
    h("th.id", t("item")),
    h("th"),
    columns.map(([text]) => h("th.number", text)),
    withShares && h("th.share.numeric", t("rows.share")),
    h("th.tools"),
  );
  fill(body, rows.map(lineOf));
  const element = h(".rows", h("table", { "aria-label": label }, h("thead", head), body), add);

  element.annotate = (names, shares = []) => {
    for (const [at, line] of counted().entries()) {
      line.name.textContent = line.name.title = names[line.inputs[0].value] ?? "";
      if (line.share) line.share.textContent = at in shares ? percent(shares[at]) : "";
    }
  };
  return element;
}

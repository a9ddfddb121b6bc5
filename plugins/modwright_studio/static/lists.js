// Tables and long lists.

import { lang, t } from "./context.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const ROWS_AT_ONCE = 200;
const SPARE_ROWS = 8;

/** Columns are `{ label, cell(row), numeric, sort(row) }`; one with `sort` can be ordered by its heading. */
export function table(columns, rows, { label } = {}) {
  const element = h("table.table", { "aria-label": label });
  let [sorted, direction, shown] = [null, 1, ROWS_AT_ONCE];
  const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b, lang) : a - b);
  const cell = (tag, column, more, child) => h(tag, { class: column.numeric && "numeric", ...more }, child);

  function heading(column, index) {
    const onclick = () => {
      direction = sorted === column ? -direction : column.numeric ? -1 : 1;
      sorted = column;
      draw();
    };
    const order = sorted === column ? (direction > 0 ? "ascending" : "descending") : null;
    const text = column.sort
      ? h("button", { type: "button", onclick, "data-key": index }, column.label)
      : column.label;
    return cell("th", column, { scope: "col", "aria-sort": order }, text);
  }

  function draw() {
    const ordered = sorted
      ? rows.toSorted((a, b) => direction * compare(sorted.sort(a), sorted.sort(b)))
      : rows;
    const body = ordered.slice(0, shown).map((row) =>
      h(
        "tr",
        columns.map((c) => cell("td", c, {}, c.cell(row))),
      ),
    );
    const count = Math.min(rows.length - shown, ROWS_AT_ONCE);
    const more = button(t("show_more", { count }), () => ((shown += count), draw()), { name: "more" });
    const foot = count > 0 && h("tfoot", h("tr", h("td", { colspan: columns.length }, more)));
    return fill(element, h("thead", h("tr", columns.map(heading))), h("tbody", body), foot);
  }
  return draw();
}

let listboxes = 0;

/**
 * A list of any length, of which only the rows in sight exist. Give it a height.
 * `onSelect(item, event)` follows a click or an arrow key; `update(items, selectedKey)` sets what it shows.
 */
export function listbox({ label, rowHeight = 44, key, row, onSelect }) {
  const prefix = `list-${++listboxes}-`;
  const rows = h(".listbox-rows", { role: "presentation" });
  const element = h(".listbox", { role: "listbox", tabindex: 0, "aria-label": label, onkeydown }, rows);
  let [items, selected, range] = [[], -1, ""];

  function draw(force) {
    const first = Math.max(0, Math.floor(element.scrollTop / rowHeight) - SPARE_ROWS);
    const end = first + Math.ceil(element.clientHeight / rowHeight) + 2 * SPARE_ROWS;
    if (range === (range = `${first}-${end}`) && !force) return;
    const drawn = items.slice(first, end).map((item, offset) => option(item, first + offset));
    fill(rows, items.length ? drawn : h("p.muted.listbox-empty", t("nothing_matches")));
  }

  function option(item, index) {
    const properties = {
      role: "option",
      id: prefix + index,
      "aria-selected": index === selected,
      "aria-posinset": index + 1,
      "aria-setsize": items.length,
      style: { top: `${index * rowHeight}px`, height: `${rowHeight}px` },
      onclick: (event) => choose(index, event),
    };
    return h(".listbox-row", properties, row(item));
  }

  function mark(index) {
    selected = index;
    element.setAttribute("aria-activedescendant", index < 0 ? "" : prefix + index);
  }

  function reveal() {
    if (selected < 0 || !element.clientHeight) return;
    const top = selected * rowHeight;
    element.scrollTop = Math.max(Math.min(element.scrollTop, top), top + rowHeight - element.clientHeight);
  }

  function choose(index, event) {
    mark(index);
    reveal();
    draw(true);
    onSelect(items[index], event);
  }

  function onkeydown(event) {
    const screen = Math.floor(element.clientHeight / rowHeight);
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: screen,
      PageUp: -screen,
      Home: -Infinity,
      End: Infinity,
    };
    if (!(event.key in steps) || !items.length || event.target !== element) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(items.length - 1, selected + steps[event.key])), event);
  }

  element.update = (next, selectedKey) => {
    const before = selected < 0 ? undefined : key(items[selected]);
    items = next;
    mark(items.findIndex((item) => key(item) === selectedKey));
    rows.style.height = `${items.length * rowHeight}px`;
    if (before !== selectedKey) reveal();
    draw(true);
    return element;
  };
  element.addEventListener("scroll", () => draw());
  new ResizeObserver(() => (reveal(), draw())).observe(element);
  return element;
}

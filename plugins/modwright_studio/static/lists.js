// Tables and long lists.

import { lang, t } from "./context.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const ROWS_AT_ONCE = 200;
const ROW_HEIGHT = 44;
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

/** Fill an element with `draw(item)` for the first `step` items, and a button for the next. */
export function inSteps(element, items, step, draw, shown = step) {
  const count = Math.min(items.length - shown, step);
  const next = () => inSteps(element, items, step, draw, shown + count);
  const more = count > 0 && button(t("show_more", { count }), next, { name: "more" });
  return fill(element, items.slice(0, shown).map(draw), more);
}

/** `[label, value]` pairs. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([label, value]) => [h("dt", label), h("dd", value)]),
  );

/** The text of a row of a `listbox`. */
export const twoLines = (first, second) => h(".grow", h("div.clip", first), h("small.clip", second));

let listboxes = 0;

/**
 * A list of any length, of which only the rows in sight exist. Give it a height.
 * `onSelect(item, event)` follows a click or an arrow key; `update(items, selectedKey)` sets what it shows.
 */
export function listbox({ label, key, row, onSelect }) {
  const prefix = `list-${++listboxes}-`;
  const rows = h(".listbox-rows", { role: "presentation" });
  const element = h(".listbox", { role: "listbox", tabindex: 0, "aria-label": label, onkeydown }, rows);
  let [items, selected, range] = [[], -1, ""];

  function draw(force) {
    const first = Math.max(0, Math.floor(element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = first + Math.ceil(element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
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
      style: { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` },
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
    const top = selected * ROW_HEIGHT;
    element.scrollTop = Math.max(Math.min(element.scrollTop, top), top + ROW_HEIGHT - element.clientHeight);
  }

  function choose(index, event) {
    mark(index);
    reveal();
    draw(true);
    onSelect(items[index], event);
  }

  function onkeydown(event) {
    const screen = Math.floor(element.clientHeight / ROW_HEIGHT);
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
    rows.style.height = `${items.length * ROW_HEIGHT}px`;
    if (before !== selectedKey) reveal();
    draw(true);
    return element;
  };
  element.addEventListener("scroll", () => draw());
  new ResizeObserver(() => (reveal(), draw())).observe(element);
  return element;
}

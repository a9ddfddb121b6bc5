// What the tabs share: the heading of a kill, the columns of odds, and a table that can be searched and exported.

import {
  address,
  badge,
  downloadButton,
  empty,
  figure,
  fill,
  h,
  percent,
  rich,
  searchBox,
  t,
  table,
} from "/static/studio.js";
import { itemLink } from "./items.js";

export const numeric = (label, key, worded = figure) => ({
  label,
  numeric: true,
  cell: (row) => worded(row[key]),
  sort: (row) => Number(row[key]),
});

export const oddsColumns = () => [
  numeric(t("column.chance"), "chance", percent),
  numeric(t("column.odds"), "one_in", (n) => t("one_in", { n: figure(n) })),
  numeric(t("column.expected"), "expected"),
  numeric(t("column.half"), "half"),
  numeric(t("column.most"), "most"),
];

export const noteLines = (notes = []) => notes.map((text) => h("p.outside", rich(text)));

export function itemColumn(kill, about) {
  const code = (row) => row.base ?? row.item;
  const cell = (row) => [
    itemLink(row, kill, about.monster_level),
    " ",
    row.name && code(row) !== row.name && h("small", code(row)),
  ];
  return { label: t("column.item"), cell, sort: (row) => row.name };
}

export function killHeading(about) {
  const notes = [
    about.monster_level && t("level_of", { level: about.monster_level }),
    about.terrorized && t("terrorized"),
    about.treasure_class !== about.name && about.treasure_class,
  ];
  return h(
    ".row.grow.heading",
    h("h2.clip", about.name),
    notes.filter(Boolean).map((note) => badge(note)),
  );
}

/** `words(row)` is what a search looks in, and `csv` the server function and arguments that export every row. */
export function resultsPanel({ heading, columns, rows, words, csv, note, nothing }) {
  const body = h(".scroll.grow");
  const draw = () => {
    const wanted = address.get("rows").toLowerCase().split(/\s+/);
    const found = rows.filter((row) => wanted.every((word) => words(row).toLowerCase().includes(word)));
    const none = rows.length ? empty(t("nothing_matches"), null, { icon: "search" }) : empty(...nothing);
    fill(body, found.length ? table(columns, found) : none);
  };
  const search = searchBox(
    address.get("rows"),
    (text) => (address.set({ rows: text }), draw()),
    t("filter_rows", { count: rows.length }),
  );
  search.querySelector("input").name = "rows";
  const save = downloadButton("CSV", ...csv, { disabled: !rows.length, name: "csv" });
  draw();
  return h(
    "section.panel.column.results",
    h("header", heading, search, save),
    body,
    note && h("footer", h("small", note)),
  );
}

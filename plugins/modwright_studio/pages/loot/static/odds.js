// The two tabs of exact figures: what a kill drops, and where an item drops.

import { t } from "/static/context.js";
import { h } from "/static/dom.js";
import { call } from "/static/server.js";
import { address } from "/static/state.js";
import { itemLink } from "./items.js";
import { itemColumn, killHeading, numeric, oddsColumns, resultsPanel } from "./results.js";

export async function oddsView({ kill }) {
  const { about, rows } = await call("odds", { kill });
  return resultsPanel({
    heading: killHeading(about),
    columns: [itemColumn(kill, about), ...oddsColumns()],
    rows,
    words: (row) => `${row.name} ${row.item} ${row.base ?? ""}`,
    csv: ["odds_csv", { kill }],
    note: t("odds_note"),
    nothing: [t("nothing_drops"), t("nothing_drops_hint")],
  });
}

const elsewhere = { tab: null, rows: null, find: null };
const how = (row) =>
  [t(`difficulty.${row.difficulty}`), t(`kind.${row.kind}`), row.area_name].filter(Boolean).join(" · ");

function monsterColumns(quality) {
  const link = ({ monster, kind, difficulty, area }) =>
    address.link({ ...elsewhere, monster, kind, difficulty, area, quality });
  const cell = (row) => [
    h("a", { href: link(row), title: row.monster }, row.monster_name),
    h("small.clip", how(row)),
  ];
  return [
    { label: t("monster"), cell, sort: (row) => row.monster_name },
    numeric(t("column.level"), "monster_level"),
  ];
}

function classColumns() {
  const cell = (row) =>
    h(
      "a",
      { href: address.link({ ...elsewhere, class: row.treasure_class, level: null }) },
      row.treasure_class,
    );
  return [{ label: t("treasure_class"), cell, sort: (row) => row.treasure_class }];
}

export async function whereView({ kill, item }) {
  const { rows, left_out: leftOut } = await call("where", { kill, item: item.id });
  return resultsPanel({
    heading: h("h2.grow.clip", itemLink({ item: item.id, name: rows[0]?.name ?? item.name }, kill)),
    columns: [...(kill.game === "d2" ? monsterColumns(kill.quality) : classColumns()), ...oddsColumns()],
    rows,
    words: (row) => (row.monster ? `${row.monster} ${row.monster_name} ${how(row)}` : row.treasure_class),
    csv: ["where_csv", { kill, item: item.id }],
    note:
      leftOut.length > 0 &&
      h("details", h("summary", t("unplaced", { count: leftOut.length })), leftOut.join(", ")),
    nothing: [t("no_source"), t("no_source_hint")],
  });
}

// The two tabs of exact figures: what a kill drops, and where an item drops.

import { address, call, h, t } from "/static/studio.js";
import { itemLink } from "./items.js";
import { itemColumn, killHeading, noteLines, numeric, oddsColumns, resultsPanel } from "./results.js";

export async function oddsView({ kill, catalogue }) {
  const spellings = new Map(catalogue.items.map(({ id, also }) => [id, also]));
  const { about, rows, notes } = await call("odds", { kill });
  return resultsPanel({
    heading: killHeading(about),
    columns: [itemColumn(kill, about), ...oddsColumns()],
    rows,
    words: (row) => `${row.name} ${row.item} ${row.base ?? ""} ${spellings.get(row.item) ?? ""}`,
    csv: ["odds_csv", { kill }],
    note: [noteLines(notes), t("odds_note")],
    nothing: [t("nothing_drops"), t("nothing_drops_hint")],
  });
}

const elsewhere = { tab: null, rows: null, find: null };
const how = (row) =>
  [t(`difficulty.${row.difficulty}`), t(`kind.${row.kind}`), row.area_name, row.terrorized && t("terrorized")]
    .filter(Boolean)
    .join(" · ");

function monsterColumns(kill, { subjects }) {
  const byName = Map.groupBy(subjects, (each) => each.name);
  const link = ({ monster, kind, difficulty, area, terrorized }) => {
    const terror = terrorized ? kill.terror : null;
    return address.link({ ...elsewhere, monster, kind, difficulty, area, terror, quality: kill.quality });
  };
  const needsId = ({ monster, monster_name: name }) =>
    byName.get(name)?.length > 1 && monster.toLowerCase() !== name.toLowerCase();
  const cell = (row) => [
    h("a", { href: link(row), title: row.monster }, row.monster_name),
    needsId(row) && [" ", h("small", row.monster)],
    h("small.how", how(row)),
  ];
  return [
    { label: t("monster"), cell, sort: (row) => row.monster_name },
    numeric(t("column.level"), "monster_level"),
  ];
}

/** `key` is the name of a source in the address. */
function linkedColumn(key, id, name, cleared) {
  const cell = (row) =>
    h("a", { href: address.link({ ...elsewhere, [key]: id(row), ...cleared }) }, name(row));
  return [{ label: t(key), cell, sort: name }];
}

const className = (row) => row.treasure_class;
const ruleSource = (row) => `${row.source_type}-${row.source_id}`;
const SOURCE_COLUMNS = {
  d2: monsterColumns,
  toml: () => linkedColumn("treasure_class", className, className, { level: null }),
  rules: () => linkedColumn("source", ruleSource, (row) => row.source_name || String(row.source_id)),
};

export async function whereView({ kill, item, catalogue }) {
  const spellings = new Map(catalogue.subjects.map(({ id, also }) => [id, also]));
  const { rows, left_out: leftOut, notes } = await call("where", { kill, item: item.id });
  return resultsPanel({
    heading: h("h2.grow.clip", itemLink({ item: item.id, name: rows[0]?.name ?? item.name }, kill)),
    columns: [...SOURCE_COLUMNS[kill.game](kill, catalogue), ...oddsColumns()],
    rows,
    words: (row) =>
      row.monster
        ? `${row.monster} ${row.monster_name} ${how(row)}`
        : (row.treasure_class ?? `${row.source_id} ${row.source_name} ${spellings.get(ruleSource(row)) ?? ""}`),
    csv: ["where_csv", { kill, item: item.id }],
    note: notes.length + leftOut.length > 0 && [
      noteLines(notes),
      leftOut.length > 0 &&
        h("details", h("summary", t("unplaced", { count: leftOut.length })), leftOut.join(", ")),
    ],
    nothing: [t("no_source"), t("no_source_hint")],
  });
}

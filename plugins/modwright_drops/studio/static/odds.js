// The odds beside a record, which the server works out from the draft.

import {
  address,
  button,
  checkbox,
  download,
  empty,
  field,
  figure,
  h,
  notice,
  percent,
  segmented,
  show,
  t,
  table,
} from "/static/studio.js";
import { ask } from "./draft.js";

const COLUMNS = [
  {
    label: t("item"),
    cell: (row) => h("div", { title: row.item }, row.name || row.item),
    sort: (row) => row.name || String(row.item),
  },
  {
    label: t("odds.chance"),
    numeric: true,
    sort: (row) => row.chance,
    cell: (row) => [percent(row.chance), h("small", t("odds.one_in", { n: figure(row.one_in) }))],
  },
  {
    label: t("odds.expected"),
    numeric: true,
    sort: (row) => row.expected,
    cell: (row) => figure(row.expected),
  },
];

/** A panel whose `showFor(index)` follows a record. */
export function oddsPanel() {
  const results = h(".results");
  let index = null;
  const kill = () => ({
    index,
    whole_source: address.get("scope") === "source",
    difficulty: address.get("difficulty", 0),
    party: address.get("party", 1),
    level: address.get("level", null),
    party_level: address.get("party_level", null),
    multiplier: address.get("multiplier", "1"),
    counts: address.get("counts", "party"),
  });
  const draw = () =>
    show(results, async () => (index === null ? null : oddsView(await ask("odds", { kill: kill() }))));
  const set = (name) => (value) => (address.set({ [name]: value }), draw());
  const choice = (name, options, usual) =>
    segmented(options, address.get(name, usual), set(name), t(`odds.${name}`));
  const typed = (name, more) => {
    // Not of type "number", which reads a slip such as `3-` as a blank.
    const oninput = ({ target }) => set(name)(target.value.normalize("NFKC").trim());
    return field(
      t(`odds.${name}`),
      h("input", { inputmode: "numeric", name, value: address.get(name), oninput, ...more }),
    );
  };
  const byDifficulty = checkbox(
    h("small", t("odds.by_difficulty")),
    address.get("counts") === "difficulty",
    (on) => set("counts")(on ? "difficulty" : null),
  );
  const save = () => download("odds_csv", { kill: kill() });

  const controls = h(
    ".body.stack.tight",
    choice(
      "scope",
      [
        ["", t("odds.record")],
        ["source", t("odds.source")],
      ],
      "",
    ),
    h(
      ".row.spread",
      h("span.label", t("odds.difficulty")),
      choice("difficulty", ["0", "1", "2", "3", "4"], "0"),
    ),
    h(".row.spread", h("span.label", t("odds.party")), choice("party", ["1", "2", "3", "4"], "1")),
    h(
      "details",
      { open: ["level", "party_level", "multiplier", "counts"].some((name) => address.get(name)) },
      h("summary", t("odds.more")),
      h(
        ".three",
        typed("level"),
        typed("party_level"),
        typed("multiplier", { inputmode: "decimal", placeholder: "1" }),
      ),
      byDifficulty,
    ),
  );
  const header = h(
    "header",
    h("h2", t("odds.title")),
    button("CSV", save, { icon: "download", kind: "quiet" }),
  );
  const element = h(
    "section.panel.column.odds",
    { "aria-label": t("odds.title") },
    header,
    h(".scroll", controls, results),
  );
  element.showFor = (next) => ((index = next), (element.hidden = index === null), draw());
  return element;
}

function oddsView({ rows, not_simulated: leftOut, gated }) {
  const notes = [
    ...Object.entries(leftOut).map(([id, reason]) => notice("warning", t("odds.left_out", { id, reason }))),
    gated > 0 && h("small", t("odds.gated", { count: gated })),
  ].filter(Boolean);
  const nothing = !Object.keys(leftOut).length && empty(t("odds.nothing"), t("odds.nothing_hint"));
  return [
    rows.length ? table(COLUMNS, rows, { label: t("odds.title") }) : nothing,
    notes.length > 0 && h(".notes.stack.tight", notes),
  ];
}

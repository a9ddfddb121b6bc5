// The Records tab: the list, the form of the chosen record, and its odds.

import {
  address,
  badge,
  button,
  empty,
  failure,
  fill,
  h,
  listbox,
  number,
  percent,
  searchBox,
  select,
  t,
  twoLines,
} from "/static/studio.js";
import { ask, flush, state } from "./draft.js";
import { formPane } from "./fields.js";
import { oddsPanel } from "./odds.js";
import { addRecord, editListed } from "./record-dialogs.js";
import { recordForm } from "./record-form.js";
import { dropsName, modeName, sourceName } from "./words.js";

function listRow(row) {
  const isKnown = state.modes.some((mode) => mode.number === row.mode);
  return [
    twoLines(dropsName(row), `#${row.index} · ${sourceName(row)}`),
    isKnown
      ? h("small.numeric", { title: t("best_rate") }, percent(row.best))
      : badge(modeName(row.mode), "warning"),
  ];
}

function filterInAddress() {
  const mode = address.get("mode");
  const modes = mode === "known" ? state.modes.map(({ number }) => number) : mode ? [Number(mode)] : [];
  // This is how a record's id starts. A bare number would match an item of that id too.
  const [, kind, id] = address.get("q").match(/^(monster|apc)-(\d+)$/) ?? [];
  return {
    ...(kind ? { [`${kind}s`]: [Number(id)] } : { search: address.get("q") }),
    modes: modes.filter(Number.isInteger),
  };
}

export function recordsView() {
  let listing = null;
  const choose = ({ index }) => (flush(), address.set({ record: index }), showRecord(index));
  const list = listbox({ label: t("tab.records"), key: (row) => row.index, row: listRow, onSelect: choose });
  const narrow = (changes) => (flush(), address.set(changes), refresh({ narrowing: true }));
  const search = searchBox(address.get("q"), (q) => narrow({ q }), t("search_records"));
  const [modes, count, pane, odds] = [
    h(".grow"),
    h("small.grow", { role: "status" }),
    h("section.panel.column.form"),
    oddsPanel(),
  ];
  const showForm = formPane(pane, recordForm);

  async function add() {
    const index = await addRecord(listing?.rows.find((row) => String(row.index) === address.get("record")));
    if (index !== undefined) address.go({ record: index, q: null, mode: null });
  }
  const batch = button(t("batch.button"), () => editListed(listing), { kind: "quiet", icon: "edit" });

  async function showRecord(index) {
    odds.hidden = index === null;
    if (index === null)
      return showForm.clear(
        empty(t(state.counts.records ? "no_match" : "no_records"), t("no_records_hint"), { icon: "search" }),
      );
    try {
      showForm(index, await ask("record", { index }));
      await odds.showFor(index);
    } catch (error) {
      showForm.clear(failure(error, refresh));
    }
  }

  async function refresh({ narrowing = false } = {}) {
    const where = filterInAddress();
    const shrank = state.counts.records < listing?.total;
    if (listing?.revision !== state.revision || JSON.stringify(where) !== JSON.stringify(listing.where)) {
      listing = { ...(await ask("records", { where })), where, total: state.counts.records };
    }
    const { rows } = listing;
    const asked = /^\d+$/.test(address.get("record"))
      ? Math.min(Number(address.get("record")), state.counts.records - 1)
      : -1;
    // An edit may take a record out of the filter's reach, and should not take the form away with it.
    const stays = asked >= 0 && (!(narrowing || shrank) || rows.some((row) => row.index === asked));
    const instead = shrank ? (rows.find((row) => row.index > asked) ?? rows.at(-1)) : rows[0];
    const index = stays ? asked : (instead?.index ?? null);
    if (rows.length) address.set({ record: index });

    const present = [...new Set([...state.modes.map(({ number }) => number), ...listing.modes])];
    const known = present.length > state.modes.length || address.get("mode") === "known";
    const options = [
      ["", t("mode.every")],
      ...(known ? [["known", t("mode.known")]] : []),
      ...present.map((each) => [each, modeName(each)]),
    ];
    fill(
      modes,
      select(options, address.get("mode"), (mode) => narrow({ mode }), {
        name: "filter",
        "aria-label": t("mode.filter"),
      }),
    );
    const input = search.querySelector("input");
    if (input.value !== address.get("q")) input.value = address.get("q");
    count.textContent = t("shown", { shown: number(rows.length), total: number(state.counts.records) });
    batch.disabled = !rows.length;
    list.update(rows, index);
    await showRecord(index);
  }

  const tools = h(".stack.tight", search, h(".row", modes, button(t("add.button"), add, { icon: "plus" })));
  const element = h(
    ".browser.records",
    h(".panel.column.finder", tools, list, h("footer.row", count, batch)),
    pane,
    odds,
  );
  return { element, refresh, add };
}

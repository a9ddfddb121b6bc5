// The questions asked before adding a record, converting one, or changing all that a filter chose.

import {
  dialog,
  field,
  fill,
  h,
  named,
  notice,
  number,
  segmented,
  select,
  t,
  toast,
} from "/static/studio.js";
import { ask, edit, state } from "./draft.js";
import { formDialog, idInput, numberInput, refusal, whole, wholeOrNothing } from "./fields.js";
import { listName, modeName } from "./words.js";

const DIFFICULTIES = [0, 1, 2, 3, 4];
const PARTIES = [1, 2, 3, 4];
const NEW_RATE = 100000;

const readsOf = (number) => state.modes.find((mode) => mode.number === Number(number)).reads;
const modeOptions = () => state.modes.map(({ number }) => [number, modeName(number)]);
const plainSelect = (options, value = options[0]?.[0]) => select(options, value, () => {});
const given = (keys, inputs) => Object.fromEntries(keys.map((key, at) => [key, wholeOrNothing(inputs[at])]));

/** Gives the new record's index. `like` is the record in view, whose source it starts with. */
export async function addRecord(like) {
  const { revision, rows: lists } = await ask("shared_lists");
  const source = idInput(t("source.id"), like?.source_kind || "monster", like?.source_id ?? "");
  const kinds = named("source", ["monster", "apc"]);
  const kind = select(kinds, source.dataset.kind, source.setKind);
  const [item, list] = [
    idInput(t("item"), "item", ""),
    plainSelect(lists.map((shared) => [shared.id, listName(shared)])),
  ];
  const what = h("div");
  const askWhat = (number) =>
    fill(what, readsOf(number) === "lists" ? field(t("mode.shared"), list) : field(t("item"), item));
  const mode = select(
    modeOptions().filter(([number]) => lists.length || readsOf(number) !== "lists"),
    0,
    askWhat,
  );
  const rate = numberInput(t("add.rate"), NEW_RATE);
  askWhat(mode.value);

  const submit = async () => {
    const drops = {
      item: () => ({ item: whole(item) }),
      list: () => ({ entries: [[whole(item), 1]] }),
      lists: () => ({ lists: [Number(list.value)] }),
    }[readsOf(mode.value)]();
    const rates = given(
      DIFFICULTIES,
      DIFFICULTIES.map(() => rate),
    );
    const change = {
      source_type: kind.selectedIndex,
      source_id: whole(source),
      mode: Number(mode.value),
      rates,
      ...drops,
    };
    return (await edit({ revision }, "add", { change }))[0];
  };
  const fields = [
    field(t("source.kind"), kind),
    field(t("source.id"), source),
    field(t("mode.label"), mode),
    what,
    field(t("add.rate"), rate),
  ];
  return formDialog(t("add.title"), h(".two", fields), t("add.submit"), submit);
}

export function convertRecord(form, record, mode) {
  const convert = (more) => edit(form, "convert", { where: { indexes: [record.index] }, mode, ...more });
  const asking = (body, more) =>
    formDialog(t("convert.title", { mode: modeName(mode) }), body, t("convert.submit"), () =>
      convert(more()),
    );
  const unreadable = record.shared.some(({ id, size }) => size === null && record.lists.includes(id));
  if (readsOf(mode) === "item" && (record.pool.length > 1 || unreadable)) {
    const kept = unreadable
      ? idInput(t("item"), "item", "")
      : plainSelect(record.pool.map((id) => [id, `${id} ${record.names[id]}`]));
    return asking(field(t("convert.keep"), kept, t("convert.keep_hint")), () => ({ item: whole(kept) }));
  }
  if (readsOf(mode) === "lists") {
    const list = plainSelect([
      ["", t("convert.new_list")],
      ...record.shared.map((shared) => [shared.id, listName(shared)]),
    ]);
    return asking(field(t("convert.draw_from"), list), () =>
      list.value ? { lists: [Number(list.value)] } : {},
    );
  }
  return convert();
}

function settingFields() {
  const blank = (label) => numberInput(label, "");
  const [rates, attempts] = [
    DIFFICULTIES.map((at) => blank(t("rate_at", { at }))),
    PARTIES.map((party) => blank(t("attempts_at", { party }))),
  ];
  const names = ["cap", "level_min", "level_max", "job"];
  const [cap, ...gates] = names.map((name) => blank(t(name)));
  const times = blank(t("batch.times"));
  const nodes = [
    h("p.muted", t("batch.blank_hint")),
    h("h3.eyebrow", t("rates")),
    h(
      ".five",
      rates.map((input, at) => field(t("difficulty_at", { at }), input)),
      field(t("batch.times"), times),
    ),
    h("h3.eyebrow", t("attempts")),
    h(
      ".five",
      attempts.map((input, at) => field(t("party_of", { count: at + 1 }), input)),
      field(t("cap"), cap),
    ),
    h("h3.eyebrow", t("gates")),
    h(
      ".five",
      gates.map((input, at) => field(t(names[at + 1]), input)),
    ),
  ];
  const values = () => {
    if (![...rates, ...attempts, cap, ...gates, times].some((input) => input.value.trim()))
      throw refusal(t("batch.nothing"));
    const change = {
      rates: given(DIFFICULTIES, rates),
      attempts: given(PARTIES, attempts),
      ...given(names, [cap, ...gates]),
      times: times.value.normalize("NFKC").trim() || null,
    };
    return { change };
  };
  return { nodes, values };
}

/** `listing` is what the list shows: its `revision`, its filter as `where`, and its `rows`. */
export function editListed(listing) {
  const count = listing.rows.length;
  const [mode, item] = [plainSelect(modeOptions()), idInput(t("item"), "item", "")];
  const choices = {
    update: settingFields(),
    convert: {
      nodes: h(".two", field(t("mode.label"), mode), field(t("convert.keep"), item, t("batch.item_hint"))),
      values: () => ({ mode: Number(mode.value), item: wholeOrNothing(item) }),
    },
    copy: { nodes: h("p", t("batch.copy_hint")), values: () => ({}) },
    remove: { nodes: h("p", t("batch.remove_hint")), values: () => ({}) },
  };
  let chosen = "update";
  const body = fill(h(".stack.tight.batch"), choices[chosen].nodes);
  const options = named("batch", Object.keys(choices));
  const chooser = segmented(
    options,
    chosen,
    (name) => fill(body, choices[(chosen = name)].nodes),
    t("batch.button"),
  );
  const submit = async () => {
    const { capped } = await edit(listing, chosen, { where: listing.where, ...choices[chosen].values() });
    if (capped)
      return void dialog(t("batch.done", { count }), notice("warning", t("batch.capped", { count: capped })));
    toast(t(chosen === "remove" ? "removed" : "batch.done", { count }));
  };
  return formDialog(
    t("batch.title", { count, total: number(count) }),
    [chooser, body],
    t("batch.submit"),
    submit,
  );
}

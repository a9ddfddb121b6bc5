// One record as a form. Each field goes into the draft on its own, so the others keep their spelling.

import {
  address,
  badge,
  button,
  fieldGroup,
  fill,
  h,
  notice,
  percent,
  select,
  t,
  toast,
} from "/static/studio.js";
import { edit, state } from "./draft.js";
import { idInput, numberInput, whole } from "./fields.js";
import { convertRecord } from "./record-dialogs.js";
import { rowsEditor } from "./rows.js";
import { listName, modeName, sourceName, textLink } from "./words.js";

const section = (title, ...parts) => h("section.stack.tight", h("h3.eyebrow", title), parts);

export function recordForm(opened, form) {
  let record = opened;
  const where = { indexes: [record.index] };
  const locked = (part) => !record.editable.includes(part);
  const change = (group, input, values) =>
    form.send(group, input, "update", () => ({ where, change: values() }));
  const numberField = (label, name, part, value, values) => {
    const send = (input) => change(name, input, () => values(whole(input)));
    return numberInput(label, value, send, { name, disabled: locked(part) });
  };
  const idField = (label, kind, name, part) => {
    const send = (input) => change(name, input, () => ({ [name]: whole(input) }));
    return idInput(label, kind, record[name], send, { name, disabled: locked(part) });
  };

  const sourceId = idField(t("source.id"), record.source_kind || "monster", "source_id", "source");
  const kinds = [
    [0, t("source.monster")],
    [1, t("source.apc")],
    ...(record.source_kind ? [] : [record.source_type]),
  ];
  const chooseKind = (value) => change("source_type", null, () => ({ source_type: Number(value) }));
  const sourceKind = select(kinds, record.source_type, chooseKind, {
    name: "source_type",
    "aria-label": t("source.kind"),
    disabled: locked("source"),
  });

  const chances = record.rates.map(() => h("small.numeric"));
  const rates = record.rates.map((rate, at) => {
    const input = numberField(t("rate_at", { at }), `rate${at}`, "rates", rate, (value) => ({
      rates: { [at]: value },
    }));
    return fieldGroup(t("difficulty_at", { at }), input, chances[at]);
  });
  const attempts = record.attempts.map((count, at) => {
    const party = at + 1;
    const input = numberField(t("attempts_at", { party }), `attempts${party}`, "counts", count, (value) => ({
      attempts: { [party]: value },
    }));
    return fieldGroup(t("party_of", { count: party }), input);
  });
  // The bounds go together, since either alone may cross the other on the way.
  const sendLevels = (input) =>
    change("levels", input, () => ({ level_min: whole(levels[0]), level_max: whole(levels[1]) }));
  const levels = ["level_min", "level_max"].map((name) =>
    numberInput(t(name), record[name], sendLevels, { name, disabled: locked("levels") }),
  );
  const single = (name, part) =>
    fieldGroup(
      t(name),
      numberField(t(name), name, part, record[name], (value) => ({ [name]: value })),
    );

  const convert = (number) =>
    convertRecord(form, record, Number(number)).finally(() => (mode.value = record.mode));
  const modes = [...new Set([...state.modes.map(({ number }) => number), record.mode])].map((number) => [
    number,
    modeName(number),
  ]);
  const mode = select(modes, record.mode, convert, {
    name: "mode",
    "aria-label": t("mode.label"),
    disabled: locked("mode"),
  });
  const [itemName, count] = [h("span.clip.grow"), h("span.muted.clip")];
  // A list record's item field holds 0, except where a table makes use of it.
  const item = (record.reads === "item" || record.item !== 0) && [
    idField(t("item"), "item", "item", "item"),
    itemName,
  ];
  const entries =
    record.reads === "list" &&
    rowsEditor({
      label: t("mode.inline"),
      columns: [[t("rows.weight"), 1]],
      rows: record.entries,
      disabled: locked("list"),
      withShares: true,
      send: (input, gather) => change("entries", input, () => ({ entries: gather() })),
    });
  const lists =
    record.reads === "lists" &&
    listsEditor(record, locked("list"), (ids) => change("lists", null, () => ({ lists: ids })));

  const copy = async () => address.go({ record: (await edit(form, "copy", { where }))[0] });
  const remove = () => edit(form, "remove", { where }).then(() => toast(t("removed", { count: 1 })));
  const tool = (label, action, icon) =>
    button(label, action, { icon, iconOnly: true, kind: "quiet", name: icon, disabled: locked("structure") });
  const [title, about, sourceLabel] = [h("h2.clip"), h("small.clip"), h("span.clip.grow")];

  const nodes = [
    h(
      "header",
      h(".grow", h(".row", title, badge(`#${record.index}`)), about),
      h(".row.tools", tool(t("copy_record"), copy, "copy"), tool(t("delete_record"), remove, "trash")),
    ),
    form.faults,
    h(
      ".body.scroll.stack",
      !record.reads && notice("warning", t("unknown_mode", { number: record.mode })),
      section(t("source.title"), h(".row", sourceKind, sourceId, sourceLabel)),
      section(t("drops"), h(".row", mode, item, entries && count), lists),
      section(t(record.reads ? "rates" : "raw_rates"), h(".five", rates)),
      section(t("attempts"), h(".five", attempts, single("cap", "counts"))),
      section(
        t("gates"),
        h(
          ".five",
          levels.map((input) => fieldGroup(t(input.name), input)),
          single("job", "job"),
        ),
        h("small", t("gates_hint")),
      ),
      entries && section(t("mode.inline"), entries),
      record.raw !== "" && section(t("as_written"), h("pre.raw", record.raw)),
    ),
  ];

  function annotate(now) {
    record = now;
    title.textContent = sourceName(record);
    fill(
      about,
      `${record.id} · `,
      h("a", { href: textLink(state.paths[0], record.line) }, t("line", { line: record.line })),
    );
    const href = address.link({ q: `${record.source_kind}-${record.source_id}`, mode: null });
    fill(sourceLabel, record.source_name, " ", record.source_kind && h("a", { href }, t("source.all")));
    sourceId.setKind(record.source_kind || "monster");
    itemName.textContent = record.names[record.item];
    record.chances?.forEach((chance, at) => (chances[at].textContent = percent(chance)));
    count.textContent = t("listed_below", { count: record.entries.length });
    if (entries) entries.annotate(record.names, record.shares);
  }
  return { nodes, annotate };
}

function listsEditor(record, disabled, send) {
  const element = h(".stack.tight.named-lists");
  const known = new Map(record.shared.map((shared) => [shared.id, shared]));
  const options = record.shared.map((shared) => [shared.id, listName(shared)]);
  let ids = record.lists;
  const set = (next) => ((ids = next), draw(), send(ids));

  function line(id, at) {
    const shared = known.get(id);
    const choose = (value) => set(ids.with(at, Number(value)));
    const trouble = !shared ? "lists.unregistered" : shared.size === null && "lists.missing";
    return h(
      ".row",
      select(shared ? options : [id, ...options], id, choose, {
        name: `list${at}`,
        "aria-label": t("mode.shared"),
        disabled,
      }),
      trouble ? badge(t(trouble), "warning") : h("small.numeric", t("lists.size", { count: shared.size })),
      shared && h("a.button", { href: address.link({ tab: "lists", list: id }) }, t("lists.open")),
      button(t("rows.remove"), () => set(ids.toSpliced(at, 1)), {
        kind: "quiet",
        icon: "close",
        iconOnly: true,
        disabled,
      }),
    );
  }

  function draw() {
    const append = () => set([...ids, options[0][0]]);
    const add = button(t("lists.name_another"), append, {
      icon: "plus",
      name: "add-list",
      disabled: disabled || !options.length,
    });
    return fill(element, ids.map(line), h("div", add));
  }
  return draw();
}

// The fields of a rule, a list or a balance entry as a mod writes it. They edit `value` in place.

import { button, field, fill, h, select, t } from "/static/studio.js";
import { wholeNumber } from "./fields.js";

export const NEW_VALUES = {
  drop_rule: { rates: [10000, 10000, 10000, 10000, 10000] },
  drop_list: { list: [] },
  drop_balance: { threshold: 5, slope: 0 },
};

const section = (title, ...parts) => h("section.stack.tight", h("h3.eyebrow", title), parts);

/** Text that is no number stays as typed, so that the draft keeps it and the check can name it. */
const typedValue = (text) => (text.trim() ? (wholeNumber(text) ?? text.trim()) : undefined);

/** `onChange()` follows every edit. An input's name is its dotted path. */
export function entryFields({ kind, parent }, value, catalogue, onChange) {
  const element = h(".stack");

  function input(label, path, current, put, more = {}) {
    const oninput = ({ target }) => (put(typedValue(target.value)), onChange());
    return h("input", {
      name: path,
      value: current ?? "",
      "aria-label": label,
      autocomplete: "off",
      oninput,
      ...more,
    });
  }
  const numeric = { class: "number", inputmode: "numeric" };
  const items = { list: "mod-items" };
  const keyed = (label, key, more) =>
    field(
      label,
      input(label, key, value[key], (next) => (value[key] = next), more),
    );

  function series(key, usual, label) {
    return (value[key] ?? usual).map((current, at) => {
      const put = (next) => (value[key] = (value[key] ?? usual).with(at, next ?? ""));
      return field(label(at), input(label(at), `${key}.${at}`, current, put, numeric));
    });
  }

  /** A list's rows, each with a button that removes it, and one that adds another. */
  function rows(key, line, blank) {
    const reshape = (next) => ((value[key] = next), draw(), onChange());
    const lines = (value[key] ?? []).map((row, at) => {
      const remove = () => reshape(value[key].toSpliced(at, 1));
      return h(
        ".row.pair",
        line(row, at),
        button(t("rows.remove"), remove, { kind: "quiet", icon: "close", iconOnly: true }),
      );
    });
    const append = () => {
      reshape([...(value[key] ?? []), blank]);
      element.querySelector(`[name^="${key}.${value[key].length - 1}"]`).focus();
    };
    return [lines, h("div", button(t("rows.add"), append, { icon: "plus" }))];
  }

  const weighted = () =>
    rows(
      "list",
      (row, at) => [
        input(t("item"), `list.${at}.item`, row.item, (next) => (row.item = next), {
          ...items,
          placeholder: t("item"),
        }),
        input(t("rows.weight"), `list.${at}.weight`, row.weight, (next) => (row.weight = next), {
          ...numeric,
          placeholder: "1",
          title: t("rows.weight"),
        }),
      ],
      {},
    );
  const named = () =>
    rows(
      "lists",
      (id, at) =>
        input(t("mode.shared"), `lists.${at}`, id, (next) => (value.lists[at] = next ?? ""), {
          list: "mod-lists",
        }),
      "",
    );

  // What a mode does not read is kept here, so that trying another mode loses nothing.
  const unused = {};
  function chooseMode(name) {
    const [before, now] = [catalogue.modes[modeName()], catalogue.modes[name]];
    value.mode = name;
    if (before && before !== now) {
      unused[before] = value[before];
      // Left out, a parent's list would show through.
      value[before] = parent && before !== "item" ? [] : undefined;
      value[now] = unused[now] ?? value[now];
    }
    draw();
    onChange();
  }
  const modeName = () => catalogue.mode_names[value.mode ?? "direct"] ?? String(value.mode);

  function ruleFields() {
    const reads = catalogue.modes[modeName()];
    const modes = [...new Set([...Object.keys(catalogue.modes), modeName()])];
    const options = modes.map((name) => [name, t(`mode.${name}`, {}, name)]);
    const mode = field(t("mode.label"), select(options, modeName(), chooseMode, { name: "mode" }));
    const hasItem = reads === "item" || value.item !== undefined;
    return [
      section(
        t("source.title"),
        h(
          ".two",
          keyed(t("rules.source"), "source"),
          keyed(t("rules.source_type"), "source_type", { placeholder: "monster" }),
        ),
      ),
      section(
        t("drops"),
        h(".two", mode, hasItem && keyed(t(reads === "item" ? "item" : "rules.fallback"), "item", items)),
        reads === "list" && weighted(),
        reads === "lists" && named(),
      ),
      section(
        t("rates"),
        h(
          ".five",
          series("rates", [0, 0, 0, 0, 0], (at) => t("difficulty_at", { at })),
        ),
      ),
      section(
        t("attempts"),
        h(
          ".five",
          series("attempts", [1, 1, 1, 1], (at) => t("party_of", { count: at + 1 })),
          keyed(t("cap"), "cap", { ...numeric, placeholder: t("rules.no_cap") }),
        ),
      ),
      section(
        t("gates"),
        h(
          ".five",
          ["level_min", "level_max"].map((key) => keyed(t(key), key, { ...numeric, placeholder: "0" })),
          keyed(t("job"), "job", { class: "number", placeholder: t("rules.any") }),
        ),
      ),
    ];
  }

  const balanceFields = () => [
    h("p.muted", t("balance.about")),
    h(
      ".three",
      keyed(t("item"), "item", items),
      ["threshold", "slope"].map((key) => keyed(t(`balance.${key}`), key, numeric)),
    ),
  ];

  const FIELDS = {
    drop_rule: ruleFields,
    drop_list: () => section(t("drops"), weighted()),
    drop_balance: balanceFields,
  };
  const draw = () => fill(element, FIELDS[kind]());
  return draw();
}

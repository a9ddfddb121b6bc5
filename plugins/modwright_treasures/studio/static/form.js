// What the form of an item has beyond that of any entry: tier, unlock, charges, target and constant effects.

import { section } from "/static/editor.js";
import { checkbox, field, fieldGroup, h, named, rich, segmented, select, t } from "/static/studio.js";

export const fields = (bound, { catalogue }) => [
  grade(bound, catalogue.treasure_terms),
  field(t("form.icon"), bound.text(["icon"]), t("form.asset")),
];

export const sections = (bound, { catalogue }) => [
  section(t("form.limits"), null, limits(bound, catalogue.treasure_terms)),
  section(t("form.params"), t("form.params_hint"), params(bound, catalogue.treasure_terms)),
];

function grade({ get, edit, reshape, number }, { tiers, counters }) {
  const earned = Boolean(get(["unlock", "requires"]));
  const blank = { bought: { keystones: 10 }, earned: { requires: { [counters[0]]: 1 } } };
  const way = earned ? "earned" : "bought";
  const counter = (name) =>
    field(t(`counter.${name}`, {}, name), number(["unlock", "requires", name], null, { optional: true }));
  return h(
    ".toolbar",
    fieldGroup(
      t("form.tier"),
      segmented(named("tier", tiers), get(["tier"]), (tier) => edit(["tier"], tier), t("form.tier")),
    ),
    fieldGroup(
      t("form.unlock"),
      segmented(
        named("form", Object.keys(blank)),
        way,
        (chosen) => chosen !== way && reshape(["unlock"], blank[chosen]),
        t("form.unlock"),
      ),
    ),
    earned ? h(".row", counters.map(counter)) : field(t("form.keystones"), number(["unlock", "keystones"])),
  );
}

function limits({ get, reshape, number, choice }, { periods }) {
  const optional = (key, blank, controls) => {
    const toggle = checkbox(t(`form.${key}`), get([key]), (on) => reshape([key], on ? blank : undefined), {
      name: key,
    });
    return h(
      ".row.wrap",
      toggle,
      get([key]) &&
        controls().map(([name, control]) => h("label.row", h("span.label", t(`form.${name}`)), control)),
    );
  };
  const per = named("per", periods);
  const side = (name) => [name, number(["target", name], null, { optional: true, placeholder: 1 })];
  return [
    optional("charges", { count: 1, per: periods[0] }, () => [
      ["count", number(["charges", "count"])],
      ["per", choice(["charges", "per"], null, per)],
    ]),
    optional("target", { width: 1, height: 1 }, () => ["width", "height"].map(side)),
  ];
}

function params({ get, reshape, number, choice, remove }, terms) {
  const used = Object.keys(get(["params"]) ?? {});
  const blank = ({ value, range, keys }) =>
    ({ switch: true, percent: 125, percent_table: { [keys[0]]: 150 } })[value] ?? range[0];

  function row(name) {
    const [path, term] = [["params", name], terms.params.find((each) => each.name === name)];
    const keyed = (key) =>
      field(
        `${t(`reward.${key}`, {}, key)} %`,
        number([...path, key], null, { optional: true, placeholder: 100 }),
      );
    const controls = {
      switch: () =>
        choice(path, name, [
          [true, "true"],
          [false, "false"],
        ]),
      percent: () => [number(path, name), "%"],
      percent_table: () => [...new Set([...term.keys, ...Object.keys(get(path))])].map(keyed),
    };
    const control = controls[term?.value]?.() ?? number(path, name);
    return h(
      ".row.wrap.rule",
      h(".grow.term", h("code", name), h("small", rich(term?.summary ?? ""))),
      control,
      remove(path, t("form.remove_param"), ["add.params"]),
    );
  }

  const unused = terms.params.filter(({ name }) => !used.includes(name));
  const add = (name) =>
    reshape(["params", name], blank(unused.find((each) => each.name === name)), ["params", name]);
  const options = [
    ["", t("form.add_param")],
    ...unused.map(({ name, summary }) => [name, `${name} · ${summary}`]),
  ];
  return [
    used.map(row),
    unused.length > 0 &&
      select(options, "", add, { name: "add.params", class: "adder", "aria-label": t("form.add_param") }),
  ];
}

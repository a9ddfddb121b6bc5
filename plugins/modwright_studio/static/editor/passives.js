// The form's counters and modifiers.

import { h, t, toast } from "../studio.js";
import { find, line, names, summary, whenLines } from "./conditions.js";
import { labelled } from "./rules.js";

export function countersSection(bound, terms) {
  const used = Object.keys(bound.get(["counters"]) ?? {});
  const periods = [[undefined, t("form.never")], ...names(terms.periods)];

  function counter(name) {
    const path = ["counters", name];
    const number = (key, placeholder) =>
      labelled(t(`form.${key}`), bound.number([...path, key], null, { optional: true, placeholder }));
    const period = (key) => labelled(t(`form.${key}`), bound.choice([...path, key], null, periods));
    return h(
      ".row.rule",
      h(
        ".row.wrap.grow.pace",
        h("code", `self.${name}`),
        number("start", 0),
        number("max"),
        period("resets"),
        period("decays"),
      ),
      bound.remove(path, t("form.remove", { name }), ["add", "counters"]),
    );
  }

  function add(name) {
    if (!/^[a-z][a-z0-9_]*$/.test(name) || used.includes(name)) return toast(t("form.bad_counter"), "error");
    bound.reshape(["counters", name], {}, ["counters", name, "max"]);
  }
  return [
    used.map(counter),
    bound.namer(["counters"], t("form.counter_name"), t("form.add_counter_button"), add),
  ];
}

export function modifiersSection(bound, terms) {
  const facts = terms.facts.filter(({ always }) => always);

  function modifier({ stat }, index) {
    const path = ["modifiers", index];
    const number = (key, placeholder) =>
      labelled(
        t(`form.stat_${key}`),
        bound.number([...path, key], null, { optional: true, computed: true, placeholder }),
      );
    return h(
      ".rule.lines",
      line(
        t("form.stat"),
        h(
          ".row",
          h(
            ".row.wrap.grow.pace",
            bound.choice([...path, "stat"], t("form.stat"), names(terms.stats)),
            number("add", 0),
            number("percent", 100),
            summary(find(terms.stats, stat)),
          ),
          bound.remove(path, t("form.remove_modifier"), ["add", "modifiers"]),
        ),
      ),
      line(t("form.when"), whenLines(bound, terms, facts, [...path, "when"])),
    );
  }
  const blank = () => ({ stat: terms.stats[0].name, add: 1 });
  const modifiers = bound.get(["modifiers"]) ?? [];
  return [
    modifiers.map(modifier),
    h("div", bound.append(["modifiers"], t("form.add_modifier"), blank, "stat")),
  ];
}

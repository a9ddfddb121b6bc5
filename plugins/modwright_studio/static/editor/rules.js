// The form's rules: on, when, how often, do.

import { h, rich, t } from "../studio.js";
import { find, line, names, summary, whenLines } from "./conditions.js";
import { control, requiredOf } from "./values.js";

export const labelled = (label, ...controls) => h("label.row", h("span.label", label), controls);

/** The game's effects, then those that change a counter if the entry has one. */
function effectsOf(bound, terms) {
  const counters = Object.keys(bound.get(["counters"]) ?? {}).map((name) => [name, name]);
  const args = { counter: { kind: "words", words: counters }, amount: { kind: "number", low: 1 } };
  const own = terms.counter_effects.map((name) => ({ name, summary: t(`form.${name}`), args }));
  return {
    offered: counters.length ? [...terms.effects, ...own] : terms.effects,
    all: [...terms.effects, ...own],
  };
}

const blankEffect = (kind, terms) => ({ effect: kind?.name ?? "", ...requiredOf(kind?.args ?? {}, terms) });

export function rulesSection(bound, terms) {
  const blank = () => ({
    on: terms.usual_event,
    do: [blankEffect(effectsOf(bound, terms).offered[0], terms)],
  });
  const rules = (bound.get(["rules"]) ?? []).map((_, index) => rule(bound, terms, ["rules", index]));
  const help = rules.length > 0 && h("small.grow", rich(t("form.operators")));
  return [rules, h(".row", bound.append(["rules"], t("form.add_rule"), blank, "on"), help)];
}

function rule(bound, terms, path) {
  const { on, do: done } = bound.get(path);
  const event = find(terms.events, on);
  const facts = terms.facts.filter(({ name }) => event?.facts.includes(name));
  const effects = effectsOf(bound, terms);
  const blank = () => blankEffect(effects.offered[0], terms);
  return h(
    ".rule.lines",
    line(
      t("form.on"),
      h(
        ".row",
        bound.choice([...path, "on"], t("form.event"), names(terms.events)),
        summary(event),
        bound.remove(path, t("form.remove_rule"), ["add", "rules"]),
      ),
    ),
    line(t("form.when"), whenLines(bound, terms, facts, [...path, "when"])),
    line(t("form.pace"), pace(bound, terms, path)),
    line(
      t("form.do"),
      done.map((_, index) => effect(bound, terms, effects, [...path, "do", index])),
      h("div", bound.append([...path, "do"], t("form.add_effect"), blank, "effect", "quiet")),
    ),
  );
}

function pace(bound, terms, path) {
  const number = (key, placeholder) => {
    const hint = t(`form.${key}_hint`);
    const box = bound.number([...path, key], hint, { optional: true, placeholder, title: hint });
    return labelled(t(`form.${key}`), box);
  };
  const limit = [...path, "limit"];
  const choose = (per) => bound.reshape(limit, per && { count: 1, ...bound.get(limit), per });
  const periods = terms.periods.map(({ name }) => [name, t("form.per_period", { name })]);
  const count = bound.get(limit) && bound.number([...limit, "count"], t("form.limit_count"));
  const per = bound.choice(
    [...limit, "per"],
    t("form.limit"),
    [[undefined, t("form.none")], ...periods],
    choose,
  );
  return h(
    ".row.wrap.pace",
    number("every", 1),
    h(".row", h("span.label", t("form.limit")), count, per),
    number("priority", 0),
  );
}

function effect(bound, terms, effects, path) {
  const kind = find(effects.all, bound.get(path).effect);
  const choose = (name) => bound.reshape(path, blankEffect(find(effects.all, name), terms));
  const argument = ([name, type]) =>
    h(".row", h("code.muted", name), control(bound, terms, [...path, name], type, name, { computed: true }));
  return h(
    ".row",
    h(
      ".row.wrap.grow",
      bound.choice([...path, "effect"], t("form.effect"), names(effects.offered), choose),
      Object.entries(kind?.args ?? {}).map(argument),
      summary(kind),
    ),
    bound.remove(path, t("form.remove_effect"), ["add", ...path.slice(0, -1)]),
  );
}

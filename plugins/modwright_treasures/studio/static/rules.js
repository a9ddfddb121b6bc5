// The form's rules: on, when, do.

import { h, rich, t } from "/static/studio.js";

const names = (terms) => terms.map(({ name }) => [name, name]);
const find = (terms, name) => terms.find((term) => term.name === name);
const summary = (term) => h("small.grow", rich(term?.summary ?? ""));
const line = (label, ...lines) => [h("span.label", label), h(".stack.tight", lines)];

const blankEffect = ({ name, args }) => ({
  effect: name,
  ...Object.fromEntries(Object.entries(args).map(([key, [low]]) => [key, low])),
});

export function rulesSection(bound, terms) {
  const blank = () => ({ on: "round_start", do: [blankEffect(terms.effects[0])] });
  const rules = (bound.get(["rules"]) ?? []).map((_, index) => rule(bound, terms, ["rules", index]));
  return [rules, h("div", bound.append(["rules"], t("form.add_rule"), blank, "on"))];
}

function rule(bound, terms, path) {
  const { on, when = [], do: effects } = bound.get(path);
  const event = find(terms.events, on);
  const facts = terms.facts.filter(({ name }) => event?.facts.includes(name));
  const every = bound.number([...path, "every"], t("form.every_hint"), {
    optional: true,
    placeholder: 1,
    title: t("form.every_hint"),
  });
  const adder = (list, label, make, first) =>
    h("div", bound.append([...path, list], label, make, first, "quiet"));
  return h(
    ".rule.lines",
    line(
      t("form.on"),
      h(
        ".row",
        bound.choice([...path, "on"], t("form.event"), names(terms.events)),
        summary(event),
        h("span.label", t("form.every")),
        every,
        bound.remove(path, t("form.remove_rule"), ["add", "rules"]),
      ),
    ),
    line(
      t("form.when"),
      when.map((_, index) => condition(bound, terms, facts, [...path, "when", index])),
      adder("when", t("form.add_condition"), () => blankCondition(facts[0]), "fact"),
    ),
    line(
      t("form.do"),
      effects.map((_, index) => effect(bound, terms, [...path, "do", index])),
      adder("do", t("form.add_effect"), () => blankEffect(terms.effects[0]), "effect"),
    ),
  );
}

const blankCondition = ({ name, words, low }) => ({ fact: name, op: "==", value: words ? words[0] : low });

function condition(bound, terms, facts, path) {
  const now = bound.get(path);
  const [fact, operator] = [find(terms.facts, now.fact), find(terms.operators, now.op)];
  const operators = terms.operators.filter((each) => !fact?.words || !each.numbers_only);
  const [at, label] = [[...path, "value"], t("form.value")];

  function chooseFact(name) {
    const next = find(terms.facts, name);
    bound.reshape(path, next.words || fact?.words ? blankCondition(next) : { ...now, fact: name });
  }
  function chooseOperator(op) {
    const values = [now.value].flat();
    bound.reshape(path, {
      ...now,
      op,
      value: find(terms.operators, op).takes_list ? values : (values[0] ?? 0),
    });
  }
  const words = fact?.words?.map((word) => [word, String(word)]);
  return h(
    ".row",
    bound.choice([...path, "fact"], t("form.fact"), names(facts), chooseFact),
    bound.choice([...path, "op"], t("form.operator"), names(operators), chooseOperator),
    operator?.takes_list
      ? bound.list(at, label)
      : words
        ? bound.choice(at, label, words)
        : bound.number(at, label),
    summary(fact),
    bound.remove(path, t("form.remove_condition"), ["add", ...path.slice(0, -1)]),
  );
}

function effect(bound, terms, path) {
  const kind = find(terms.effects, bound.get(path).effect);
  const choose = (name) => bound.reshape(path, blankEffect(find(terms.effects, name)));
  const argument = ([name, [low, high]]) =>
    h("label.row", h("code.muted", name), bound.number([...path, name], name, { title: `${low}–${high}` }));
  return h(
    ".row",
    bound.choice([...path, "effect"], t("form.effect"), names(terms.effects), choose),
    Object.entries(kind?.args ?? {}).map(argument),
    summary(kind),
    bound.remove(path, t("form.remove_effect"), ["add", ...path.slice(0, -1)]),
  );
}

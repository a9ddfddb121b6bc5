// A rule's or a modifier's `when`: an expression, or a list of conditions.

import { button, h, rich, t } from "../studio.js";
import { blankOf, optionsOf } from "./values.js";

export const find = (terms, name) => terms.find((term) => term.name === name);
export const names = (terms) => terms.map(({ name }) => [name, name]);
export const summary = (term) => h("small.grow", rich(term?.summary ?? ""));
export const line = (label, ...lines) => [h("span.label", label), h(".stack.tight", lines)];

const spelled = (value) =>
  Array.isArray(value)
    ? `[${value.map(spelled).join(", ")}]`
    : typeof value === "string"
      ? `'${value}'`
      : value;

const asExpression = (conditions) =>
  conditions.map(({ fact, op, value }) => `${fact.replace(":", ".")} ${op} ${spelled(value)}`).join(" and ");

/** `facts` are those that can be read here. */
export function whenLines(bound, terms, facts, path) {
  const when = bound.get(path) ?? [];
  const testable = facts.filter(({ type }) => !type.list);
  const blank = () => blankCondition(testable[0], terms);
  const add = testable.length > 0 && bound.append(path, t("form.add_condition"), blank, "fact", "quiet");
  if (!Array.isArray(when) || !when.length) {
    const box = bound.expression(path, t("form.when"), t("form.always"));
    const row = h(".row", box, !when.length && add);
    // Once there is an expression, a condition cannot be added to it.
    if (add) box.addEventListener("input", () => (box.value.trim() ? add.remove() : row.append(add)));
    return h(".expression", row, readable(bound, [...facts, ...terms.settings]));
  }
  // A plugin's operator has no spelling in an expression.
  const convertible = when.every(({ op }) => !op.includes(":"));
  const convert = () => bound.reshape(path, asExpression(when), path);
  return [
    when.map((_, index) => condition(bound, terms, testable, [...path, index])),
    h(".row", add, convertible && button(t("form.as_expression"), convert, { kind: "quiet" })),
  ];
}

/** The names that an expression can use, shown once there is one. */
function readable(bound, facts) {
  const about = ({ summary, type }) => {
    const values = type.words?.map(([word]) => spelled(word)).join(" ");
    return [summary, type.kind === "number" ? `${type.low}–${type.high}` : values]
      .filter(Boolean)
      .join(" · ");
  };
  return h(
    "small.names",
    facts.map((fact) => h("code", { title: about(fact) }, fact.name.replace(":", "."))),
    Object.keys(bound.get(["counters"]) ?? {}).map((name) => h("code", `self.${name}`)),
  );
}

function blankCondition({ name, type }, terms) {
  return { fact: name, op: "==", value: type.kind === "bool" ? true : blankOf(type, terms) };
}

function condition(bound, terms, facts, path) {
  const now = bound.get(path);
  const [fact, operator] = [find(facts, now.fact), find(terms.operators, now.op)];
  const isNumber = (each) => !each || each.type.kind === "number";
  const operators = terms.operators.filter((each) => isNumber(fact) || !each.numbers_only);
  const [at, label] = [[...path, "value"], t("form.value")];

  function chooseFact(name) {
    const next = find(facts, name);
    bound.reshape(
      path,
      isNumber(next) && isNumber(fact) ? { ...now, fact: name } : blankCondition(next, terms),
    );
  }
  function chooseOperator(op) {
    const values = [now.value].flat();
    const value = find(terms.operators, op).takes_list ? values : (values[0] ?? 0);
    bound.reshape(path, { ...now, op, value });
  }
  function operand() {
    if (operator?.takes_list) return bound.list(at, label);
    if (isNumber(fact)) return bound.number(at, label);
    const options = optionsOf(fact.type, terms);
    return options
      ? bound.choice(at, label, options)
      : bound.text(at, false, { "aria-label": label, keep: true });
  }
  return h(
    ".row",
    bound.choice([...path, "fact"], t("form.fact"), names(facts), chooseFact),
    bound.choice([...path, "op"], t("form.operator"), names(operators), chooseOperator),
    operand(),
    summary(fact),
    bound.remove(path, t("form.remove_condition"), ["add", ...path.slice(0, -1)]),
  );
}

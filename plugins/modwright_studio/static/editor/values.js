// A control for a value of any type that a game can declare. The server's `form_type` describes the types.

import { checkbox, field, fieldGroup, h, rich, t } from "../studio.js";

const MOST_OPTIONS = 300;

/** The `[value, label]` pairs that a type allows, if they can be listed. */
export function optionsOf(type, terms) {
  if (type.kind === "bool") return [true, false].map((value) => [value, String(value)]);
  const options = type.kind === "ref" ? terms.entries[type.ref] : type.words;
  return options?.length && options.length <= MOST_OPTIONS ? options : null;
}

/** A value to start from. */
export function blankOf(type, terms) {
  if (type.list) return [];
  if (type.kind === "table") return requiredOf(type.fields, terms);
  if (type.kind === "map") return {};
  if (type.kind === "number") return Math.min(Math.max(type.low ?? 0, 0), type.high ?? Infinity);
  if (type.kind === "other") return undefined;
  return type.kind === "bool" ? false : (optionsOf(type, terms)?.[0][0] ?? "");
}

/** A table with a blank for each of these types that has no default. */
export function requiredOf(types, terms) {
  const required = Object.entries(types).filter(([, type]) => !type.optional);
  return Object.fromEntries(required.map(([name, type]) => [name, blankOf(type, terms)]));
}

/** With `computed`, a number may be an expression. */
export function control(bound, terms, path, type, label, { computed } = {}) {
  if (type.kind === "other") return h("small", t("form.as_text"));
  if (type.list) return listControl(bound, terms, path, type, label);
  if (type.kind === "table") return tableControl(bound, terms, path, type, label);
  if (type.kind === "map") return mapControl(bound, path, label);
  const { optional } = type;
  const placeholder = type.default ?? undefined;
  if (type.kind === "number") {
    const title = type.high == null ? null : `${type.low}–${type.high}`;
    return bound.number(path, label, { optional, placeholder, title, computed });
  }
  const options = optionsOf(type, terms);
  if (!options) return bound.text(path, false, { placeholder, "aria-label": label, keep: !optional });
  const usual = options.find(([value]) => value === type.default)?.[1];
  const unset = [undefined, usual ? t("form.default", { value: usual }) : t("form.none")];
  return bound.choice(path, label, optional ? [unset, ...options] : options);
}

function listControl(bound, terms, path, type, label) {
  const element = { ...type, list: false, optional: false, default: null };
  // The first edit of a list that is left to its default starts from that default.
  const values = bound.get(path) ?? type.default ?? [];
  if (!bound.get(path) && values.length) {
    const edit = () => bound.reshape(path, structuredClone(values));
    return checkbox(t("form.override", { value: values.join(", ") }), false, edit, {
      name: `own.${path.join(".")}`,
    });
  }
  const row = (_, index) =>
    h(
      ".row.element",
      control(bound, terms, [...path, index], element, `${label} ${index + 1}`),
      bound.remove([...path, index], t("form.remove", { name: `${label} ${index + 1}` }), ["add", ...path]),
    );
  const add = bound.append(path, t("form.add"), () => blankOf(element, terms), null, "quiet");
  return h(type.kind === "table" ? ".stack.tight" : ".row.wrap", values.map(row), h("div", add));
}

function tableControl(bound, terms, path, type, label) {
  const present = bound.get(path) !== undefined;
  const toggle = (on) => bound.reshape(path, on ? blankOf(type, terms) : undefined);
  return h(
    ".stack.tight.grow",
    type.optional && checkbox(label, present, toggle, { name: path.join(".") }),
    present && h(".rule", fieldGrid(bound, terms, path, type.fields)),
  );
}

/** A table with free keys, such as a talent's effects. */
function mapControl(bound, path, label) {
  const row = ([key, value]) =>
    h(
      ".row",
      h("code", key),
      typeof value === "object"
        ? h("small", t("form.as_text"))
        : bound.number([...path, key], key, { computed: true }),
      bound.remove([...path, key], t("form.remove", { name: key }), ["add", ...path]),
    );
  const add = (key) => bound.reshape([...path, key], bound.get([...path, key]) ?? 1, [...path, key]);
  const adder = bound.namer(path, t("form.new_key", { name: label }), t("form.add"), add);
  return h(".stack.tight", Object.entries(bound.get(path) ?? {}).map(row), adder);
}

/** A labelled control for each of a table's fields. */
export function fieldGrid(bound, terms, path, types) {
  const one = ([name, type]) => {
    const label = type.label ?? name;
    const range = type.kind === "number" && type.high != null && `${type.low}–${type.high}`;
    const hint = [range, type.summary, type.kind === "asset" && t("form.asset")].filter(Boolean).join(" · ");
    const made = control(bound, terms, [...path, name], type, label);
    if (!type.list && !["table", "map", "other"].includes(type.kind))
      return field(label, made, hint && rich(hint));
    // Its checkbox has the label.
    if (type.kind === "table" && type.optional && !type.list) return h(".wide", made);
    return h(".wide", fieldGroup(label, made, hint && h("small", rich(hint))));
  };
  return h(".columns.typed", Object.entries(types).map(one));
}

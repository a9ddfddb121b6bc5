// What the server said with the page: its name, its language and its wording.

import { h } from "./dom.js";

export const boot = JSON.parse(document.getElementById("boot").textContent);
export const { lang } = boot;

/** The page's `[text]` string for a dotted key, else the shell's, else `fallback`. `KEY_one` serves a `count` of 1. */
export function t(key, values = {}, fallback = key) {
  const text = (name) => (Object.hasOwn(boot.texts, name) ? boot.texts[name] : undefined);
  const template = (values.count === 1 ? text(`${key}_one`) : undefined) ?? text(key);
  if (template === undefined) return fallback;
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, name) =>
    name ? (values[name] ?? found) : found[0],
  );
}

/** Options for a control: each name with the text under `TABLE.NAME`. */
export const named = (table, names) => names.map((name) => [name, t(`${table}.${name}`)]);

/** A message as nodes, with what stands in `backticks` set as code. */
export function rich(text) {
  return String(text)
    .split(/`([^`]*)`/)
    .map((part, index) => (index % 2 ? h("code", part) : part));
}

export const number = (value) => value.toLocaleString(lang, { maximumFractionDigits: 0 });

/** A share of 1 as a percentage, to three significant digits, and never rounded up to a certainty. */
export function percent(share) {
  if (share >= 0.9995 && share < 1 - 1e-12) return `>${percent(0.999)}`;
  return share.toLocaleString(lang, { style: "percent", maximumSignificantDigits: 3 });
}

/** Three significant digits, or a whole number. The server sends one that JavaScript cannot hold as text. */
export const figure = (value) =>
  value < 1000 ? Number(value).toLocaleString(lang, { maximumSignificantDigits: 3 }) : number(Number(value));

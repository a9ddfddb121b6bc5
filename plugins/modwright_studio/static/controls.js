// Buttons, fields and tabs. `options` are `[value, label]` pairs, or values that are their own label.

import { named, t } from "./context.js";
import { h, icon } from "./dom.js";
import { arrowKeys } from "./keys.js";
import { download } from "./server.js";

const pairs = (options) => options.map((option) => (Array.isArray(option) ? option : [option, option]));

/** `kind` is "primary", "danger" or "quiet". With `iconOnly` the label becomes the tooltip. */
export function button(label, onclick, { kind, icon: picture, iconOnly, ...more } = {}) {
  const tooltip = iconOnly ? { "aria-label": label, title: label } : {};
  const properties = { type: "button", class: [kind, iconOnly && "icon-only"], onclick, ...tooltip, ...more };
  return h("button.button", properties, picture && icon(picture), !iconOnly && label);
}

export function field(label, control, hint) {
  return h(".field", h("label", h("span.label", label), control), hint && h("small", hint));
}

/** Like `field`, for controls that carry their own labels. */
export const fieldGroup = (label, ...controls) => h(".field", h("span.label", label), controls);

export function checkbox(label, checked, onChange, more) {
  const onchange = ({ target }) => onChange(target.checked);
  return h(
    "label.row.toggle",
    h("input", { type: "checkbox", checked: Boolean(checked), onchange, ...more }),
    label,
  );
}

/** A button that saves the `Download` that a server function returns. */
export const downloadButton = (label, name, values, more) =>
  button(label, () => download(name, values), { icon: "download", ...more });

export function select(options, value, onChange, more = {}) {
  const items = pairs(options).map(([each, label]) => h("option", { value: each }, label));
  return h("select", { value, onchange: (event) => onChange(event.target.value), ...more }, items);
}

/** The "/" key focuses the first one on the page. */
export function searchBox(value, onInput, label = t("search")) {
  const oninput = (event) => onInput(event.target.value);
  const input = h("input", {
    type: "search",
    name: "search",
    value,
    oninput,
    placeholder: label,
    "aria-label": label,
  });
  return h(".search", icon("search"), input);
}

function chooser(selector, roles, options, value, onChange, label) {
  const mark = (chosen) => {
    for (const item of items) {
      item.setAttribute(roles.state, item === chosen);
      item.tabIndex = item === (chosen ?? items[0]) ? 0 : -1;
    }
  };
  const items = pairs(options).map(([each, text]) => {
    const onclick = () => (mark(item), onChange(each));
    const item = h(
      "button",
      { type: "button", role: roles.item, "data-key": `${label}/${each}`, onclick },
      text,
    );
    return item;
  });
  mark(items[pairs(options).findIndex(([each]) => each === value)]);
  return arrowKeys(h(selector, { role: roles.group, "aria-label": label }, items), "button", {
    activate: true,
  });
}

/** One of a few choices, side by side. */
export function segmented(options, value, onChange, label) {
  const roles = { group: "radiogroup", item: "radio", state: "aria-checked" };
  return chooser(".segmented", roles, options, value, onChange, label);
}

/** Tabs worded by the page's `[text.tab]`, each with its badge if it has one. */
export function tabs(names, value, onChange, badges = {}) {
  const options = named("tab", names).map(([name, text]) => [name, [text, badges[name]]]);
  return chooser(
    ".tabs",
    { group: "tablist", item: "tab", state: "aria-selected" },
    options,
    value,
    onChange,
    t("views"),
  );
}

/** `tone` is "ok", "warning", "error", "info" or "accent". */
export const badge = (text, tone) => h("span.badge", { class: tone }, text);

/** A bar with `update(done, total)`, which suits `watch`. */
export function progressBar(label) {
  const bar = h("progress", { "aria-label": label });
  bar.update = (done, total) => total && Object.assign(bar, { max: total, value: done });
  return bar;
}

// Empty, busy and error states; toasts and dialogs.

import { rich, t } from "./context.js";
import { button } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { diagnosticList } from "./source.js";

const TOAST_MS = { ok: 3500, error: 9000 };
const TONE_ICONS = { ok: "check", warning: "warning", error: "error", info: "info" };
const worded = (text) => (typeof text === "string" ? rich(text) : text);

/** What to show in place of nothing: what is missing, and what to do about it. */
export function empty(title, hint, { icon: picture = "box", tone, action } = {}) {
  return h(
    ".empty",
    { class: tone },
    icon(picture),
    h("h3", worded(title)),
    hint && h("p", worded(hint)),
    action,
  );
}

export function notice(tone, text, ...more) {
  return h(".notice", { class: tone }, icon(TONE_ICONS[tone]), h(".grow", worded(text)), more);
}

/** A notice that names the mods which were set aside for errors, if there are any. */
export function setAside(ids) {
  const mods = ids.map((id) => `\`${id}\``).join(" ");
  return (
    ids.length > 0 && notice("warning", t("left_out", { mods }), h("a", { href: "/mods" }, t("see_errors")))
  );
}

export function failure(error, retry) {
  if (!error.diagnostics) console.error(error);
  const diagnostics = error.diagnostics ?? [{ severity: "error", message: String(error) }];
  const head = h(".row.spread", h("h3", t("failed")), retry && button(t("retry"), retry));
  return h(".failure.stack", { role: "alert" }, head, diagnosticList(diagnostics));
}

const showing = new WeakMap();

/** Fill an element with what an async function gives. It dims meanwhile, shows a failure, and drops late answers. */
export async function show(element, make) {
  const ticket = {};
  showing.set(element, ticket);
  element.setAttribute("aria-busy", "true");
  let children;
  try {
    children = await make();
  } catch (error) {
    children = failure(error, () => show(element, make));
  }
  if (showing.get(element) !== ticket) return;
  element.removeAttribute("aria-busy");
  fill(element, children);
}

export function toast(text, tone = "ok") {
  const toasts = document.getElementById("toasts");
  const element = h(".toast", { class: tone }, icon(TONE_ICONS[tone]), h("span", worded(text)));
  [...toasts.children].find((old) => old.textContent === element.textContent)?.remove();
  toasts.append(element);
  setTimeout(() => element.remove(), TOAST_MS[tone] ?? TOAST_MS.error);
}

/** A modal dialog. `choices` are `[value, label, kind]`; gives the chosen value, or null for Escape. */
export function dialog(title, body, choices = [[null, t("close")]]) {
  return new Promise((resolve) => {
    let chosen = null;
    const buttons = choices.map(([value, label, kind]) =>
      button(label, () => ((chosen = value), box.close()), { kind }),
    );
    const onclose = () => (box.remove(), resolve(chosen));
    const parts = [h("h2", title), h(".dialog-body", worded(body)), h("footer.row", buttons)];
    const box = h("dialog", { "aria-label": title, onclose }, parts);
    document.body.append(box);
    box.showModal();
  });
}

export async function confirm(title, body, label, kind = "primary") {
  return Boolean(
    await dialog(title, body, [
      [false, t("cancel")],
      [true, label, kind],
    ]),
  );
}

/** Put controls beside the page's title. */
export const actions = (...children) => fill(document.getElementById("actions"), children);

// Inputs for whole numbers and ids, and the forms and dialogs that send them.

import {
  call,
  debounce,
  diagnosticList,
  dialog,
  fill,
  h,
  latest,
  notice,
  StudioError,
  t,
  toast,
} from "/static/studio.js";
import { edit, flush, soon } from "./draft.js";

const suggested = new Map();

export const refusal = (message) => new StudioError([{ severity: "error", message }]);

/** A whole number, however a keyboard or a spreadsheet spelled it; null for any other text. */
export function wholeNumber(typed) {
  const text = typed.normalize("NFKC").trim();
  return /^-?(\d{1,15}|\d{1,3}([, _]\d{3}){1,4})$/.test(text) ? Number(text.replace(/[, _]/g, "")) : null;
}

/** An input's whole number. An id may be given by its name. */
export function whole(input) {
  const text = input.value.trim();
  if (wholeNumber(text) !== null) return wholeNumber(text);
  const { kind } = input.dataset;
  const meant = suggested.get(kind)?.named.get(input.value) ?? [];
  if (meant.length === 1) return Number((input.value = meant[0]));
  throw refusal(t(kind ? "needs_id" : "needs_whole", { field: input.getAttribute("aria-label"), text }));
}

export const wholeOrNothing = (input) => (input.value.trim() ? whole(input) : undefined);

/** `send(input)` follows a pause in the typing, and leaving the field. */
export function numberInput(label, value, send, more = {}) {
  const sendThis = () => send(input);
  const sending = send && { oninput: () => soon(sendThis), onchange: () => (soon(sendThis), flush()) };
  const input = h("input.number", {
    value,
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": label,
    ...sending,
    ...more,
  });
  return input;
}

function suggestions(kind) {
  if (!suggested.has(kind)) {
    const list = document.body.appendChild(h("datalist", { id: `known-${kind}` }));
    const find = latest((typed) => call("suggest", { kind, typed }));
    const named = new Map();
    const offer = async (typed) => {
      const { found } = await find(typed).catch(() => ({ found: [] }));
      const exact = found.filter(([, name]) => name === typed);
      const meant = exact.length ? exact : found.filter(([, , isWholeName]) => isWholeName);
      named.set(
        typed,
        meant.map(([id]) => id),
      );
      // The browser shows only the options that contain what was typed, which the other script's do not.
      const label = (name) =>
        /^\d*$/.test(typed) || name.toLowerCase().includes(typed.toLowerCase()) ? name : `${name} (${typed})`;
      fill(
        list,
        found.map(([id, name]) => h("option", { value: id, label: label(name) })),
      );
    };
    suggested.set(kind, { list, named, offer: debounce(offer, 120) });
  }
  return suggested.get(kind);
}

/** An id, with suggestions by id or name. Half a name is no id, so only leaving the field sends it. */
export function idInput(label, kind, value, send, more = {}) {
  const offer = () => suggestions(input.dataset.kind).offer(input.value);
  const listening = { oninput: offer, onfocus: offer, onchange: () => send?.(input) };
  const input = h("input.id", {
    value,
    autocomplete: "off",
    placeholder: t("id_or_name"),
    "aria-label": label,
    ...listening,
    ...more,
  });
  input.setKind = (next) => {
    input.dataset.kind = next;
    input.setAttribute("list", suggestions(next).list.id);
  };
  input.setKind(kind);
  return input;
}

// What a form refused would otherwise leave with the form, unremarked.
const refusing = new Map();
new MutationObserver(() => {
  for (const [element, refused] of refusing) {
    if (element.isConnected) continue;
    refusing.delete(element);
    for (const { message } of refused.values()) toast(t("not_taken", { message }), "error");
  }
}).observe(document.body, { childList: true, subtree: true });

/** A form that was read at a revision. It shows in `faults` why what was typed is not in the draft. */
function formAt(revision) {
  const refused = new Map();
  const form = { revision, faults: h(".faults.stack.tight", { role: "alert" }) };

  /** `group` holds the inputs whose values `values()` gathers. */
  form.send = async (group, input, name, values) => {
    let fault = null;
    try {
      await edit(form, name, values(), { shown: true });
    } catch (error) {
      if (!error.diagnostics) throw error;
      if (error.stale) return toast(error.message, "error");
      if (!form.faults.isConnected) return toast(t("not_taken", { message: error.message }), "error");
      fault = { input, message: error.message };
    }
    refused.get(group)?.input?.removeAttribute("aria-invalid");
    refused.delete(group);
    if (fault) refused.set(group, fault);
    refusing.set(form.faults, refused);
    fault?.input?.setAttribute("aria-invalid", "true");
    fill(
      form.faults,
      [...refused.values()].map(({ message }) => notice("error", t("not_taken", { message }))),
    );
  };
  return form;
}

/** Shows what `build(data)` makes, building again only for another subject or after an edit made elsewhere. */
export function formPane(element, build) {
  let current = null;
  const pane = (subject, data) => {
    if (current?.subject !== subject || current.form.revision !== data.revision) {
      const { scrollTop } = (current?.subject === subject && element.querySelector(".scroll")) || {
        scrollTop: 0,
      };
      const form = formAt(data.revision);
      current = { subject, form, ...build(data, form) };
      fill(element, current.nodes);
      element.querySelector(".scroll")?.scrollTo(0, scrollTop);
    }
    current.annotate(data);
  };
  pane.clear = (...instead) => ((current = null), fill(element, instead));
  return pane;
}

/** A dialog that stays, with what was typed, until `submit` succeeds. Gives its result, or undefined. */
export async function formDialog(title, body, label, submit, kind = "primary") {
  const faults = h("div", { role: "alert", tabindex: -1, hidden: true });
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    content.closest("dialog").querySelector("footer button:last-child").click();
  };
  const content = h(".stack.asking", { onkeydown }, faults, body);
  while (
    await dialog(title, content, [
      [false, t("cancel")],
      [true, label, kind],
    ])
  ) {
    try {
      return await submit();
    } catch (error) {
      if (!error.diagnostics) throw error;
      if (error.stale) return void toast(error.message, "error");
      // First in the dialog, and focused, so that a long body cannot push it out of sight.
      fill(faults, diagnosticList(error.diagnostics));
      Object.assign(faults, { hidden: false, autofocus: true });
    }
  }
}

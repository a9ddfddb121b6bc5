// The player's list: a switch for each mod, and a control for each of its settings.

import { badge, call, checkbox, empty, field, h, notice, rich, select, t, toast } from "/static/studio.js";

const TONES = { on: "ok", skipped: "error" };

export async function listView(only) {
  const { file, mods } = await call("mod_list");
  if (!file) return h(".panel", empty(t("list.none"), t("list.none_hint")));
  const shown = mods.filter((mod) => (only ? mod.id === only : !mod.is_base || mod.settings.length));
  return h(".stack", h("small", rich(t("list.hint", { file }))), shown.map(modPanel));
}

/** The page is drawn again when the file changes, so only a refused edit must be taken back. */
async function edit(name, values, undo) {
  const notes = await call(name, values).catch((error) => (undo(), Promise.reject(error)));
  toast(notes.join(" "));
}

function modPanel(mod) {
  const undo = () => (toggle.querySelector("input").checked = mod.enabled);
  const onChange = (enabled) => edit("switch", { mod: mod.id, enabled }, undo);
  const more = { name: `enabled.${mod.id}`, "data-key": `enabled/${mod.id}`, disabled: mod.is_base };
  const toggle = checkbox(h("b", mod.name), mod.enabled, onChange, more);
  const reasons = mod.diagnostics.filter(
    (found) => found.severity === "error" || found.code === "dependency-skipped",
  );
  return h(
    ".panel.padded.stack.tight.listed",
    h(
      ".row",
      toggle,
      h("small.grow", `${mod.id} ${mod.version}`),
      badge(t(`list.${mod.state}`), TONES[mod.state]),
    ),
    mod.description && h("p", mod.description),
    reasons.length > 0 && notice(mod.enabled ? "error" : "info", reasons[0].message),
    mod.settings.length > 0 &&
      h(
        ".toolbar",
        mod.settings.map((setting) => settingField(mod.id, setting)),
      ),
  );
}

function settingField(mod, { name, label, desc, range, choices, value }) {
  // A mod's settings have at most 256 combinations, unless it is refused for that.
  const count = range ? Math.min(range[1] - range[0] + 1, 256) : 0;
  const numbers = Array.from({ length: count }, (_, index) => range[0] + index);
  const options = range ? numbers.map((number) => ({ value: number, label: String(number) })) : choices;
  const undo = () => (control.value = JSON.stringify(value));
  const control = select(
    options.map((option) => [JSON.stringify(option.value), option.label]),
    JSON.stringify(value),
    (text) => edit("choose", { mod, setting: name, value: JSON.parse(text) }, undo),
    { name: `setting.${mod}.${name}`, "data-key": `setting/${mod}/${name}` },
  );
  return field(label, control, desc);
}

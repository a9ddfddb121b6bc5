// The form of an entry of any kind. Its choices all come from the server.

import { field, fill, h, notice, rich, select, t } from "../studio.js";
import { home } from "./drafts.js";
import { inputs } from "./inputs.js";
import { countersSection, modifiersSection } from "./passives.js";
import { rulesSection } from "./rules.js";

/** A part of the form, under a heading. */
export const section = (title, hint, ...body) =>
  h("section.stack.tight", h("div", h("h2", title), hint && h("small", rich(hint))), body);

export const whyReadOnly = ({ set_aside }) =>
  t(set_aside.length ? "edit.read_only_until_fixed" : "edit.read_only");

export function itemForm(page, draft, saved, changed) {
  const element = h(".stack");
  const bound = inputs(() => draft.value, changed, draw);
  let marks = { faults: [], shown: {} };

  function draw(focus) {
    const { writable, languages, keys } = page.catalogue;
    // A setting is one of the mod that the expression is saved in.
    const terms = { ...page.catalogue.terms, settings: page.catalogue.terms.settings[draft.into] ?? [] };
    const owner = saved()?.mod;
    const ruled = (key, make) =>
      keys.includes(key) && section(t(`form.${key}`), t(`form.${key}_hint`), make(bound, terms));
    const tags = keys.includes("tags") && bound.list(["tags"], null, { words: true });
    fill(
      element,
      !writable.length
        ? notice("info", whyReadOnly(page.catalogue))
        : owner && owner !== draft.into && notice("info", t("edit.as_patch", { owner, mod: draft.into })),
      h(
        ".panel.form",
        section(
          t("form.identity"),
          null,
          identity(),
          page.look.fields(bound, page),
          tags && field(t("form.tags"), tags, rich(t("form.tags_hint"))),
        ),
        section(t("form.translations"), t("form.translations_hint"), translations(bound, languages)),
        ruled("counters", countersSection),
        ruled("rules", rulesSection),
        terms.stats.length > 0 && ruled("modifiers", modifiersSection),
        page.look.sections?.(bound, page),
      ),
    );
    mark(marks);
    if (focus) element.querySelector(`[name="${CSS.escape(focus)}"]`)?.focus();
  }

  function identity() {
    const { writable } = page.catalogue;
    const oninput = ({ target }) => ((draft.new_id = target.value.trim()), changed());
    const id = h("input.mono", {
      name: "id",
      value: draft.item ?? draft.new_id,
      readonly: Boolean(draft.item),
      oninput,
      spellcheck: "false",
    });
    const choose = (mod) => (home.save((draft.into = mod)), draw(), changed());
    const into = select([...new Set([...writable, draft.into])], draft.into, choose, { name: "into" });
    return [
      h(
        ".columns",
        field(t("form.id"), id),
        field(t("form.name"), bound.text(["name"])),
        writable.length > 0 && field(t("form.into"), into),
      ),
      field(t("form.desc"), bound.text(["desc"], true)),
    ];
  }

  /** Mark the controls at the dotted paths in `faults`, and show in each blank text box what players see. */
  function mark(next) {
    marks = next;
    for (const control of element.querySelectorAll(":is(input, select, textarea)[name]")) {
      const faulty = marks.faults.some(
        (path) => `${control.name}.`.startsWith(`${path}.`) || path.startsWith(`${control.name}.`),
      );
      control.ariaInvalid = faulty && control.type !== "checkbox" ? "true" : null;
      if (marks.shown[control.name]) control.placeholder = marks.shown[control.name];
    }
  }
  return { element, draw, mark };
}

function translations({ text }, languages) {
  const box = (key, tag) => {
    const label = t(`form.${key}`);
    return text([`${key}@${tag}`], key === "desc", {
      lang: tag,
      placeholder: label,
      "aria-label": `${label} (${tag})`,
    });
  };
  return h(
    ".translations",
    languages.map((tag) => [h("code", tag), box("name", tag), box("desc", tag)]),
  );
}

// The item form. Its choices all come from the server's vocabularies.

import {
  checkbox,
  field,
  fieldGroup,
  fill,
  h,
  named,
  notice,
  rich,
  segmented,
  select,
  t,
} from "/static/studio.js";
import { home } from "./drafts.js";
import { inputs } from "./inputs.js";
import { rulesSection } from "./rules.js";

const section = (title, hint, ...body) =>
  h("section.stack.tight", h("div", h("h2", title), hint && h("small", rich(hint))), body);

export const whyReadOnly = ({ set_aside }) => t(set_aside.length ? "edit.read_only_until_fixed" : "read_only");

export function itemForm(page, draft, saved, changed) {
  const element = h(".stack");
  const bound = inputs(() => draft.value, changed, draw);

  function draw(focus) {
    const { terms, writable, languages } = page.catalogue;
    const owner = saved()?.mod;
    fill(
      element,
      !writable.length
        ? notice("info", whyReadOnly(page.catalogue))
        : owner && owner !== draft.into && notice("info", t("as_patch", { owner, mod: draft.into })),
      h(
        ".panel.form",
        section(t("form.identity"), null, identity(), grade(bound, terms)),
        section(t("form.translations"), t("form.translations_hint"), translations(bound, languages)),
        section(t("form.rules"), t("form.rules_hint"), rulesSection(bound, terms)),
        section(t("form.limits"), null, limits(bound, terms)),
        section(t("form.params"), t("form.params_hint"), params(bound, terms)),
      ),
    );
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

  /** Show which controls hold the values at these dotted paths. */
  function mark(paths) {
    for (const control of element.querySelectorAll(":is(input, select, textarea)[name]")) {
      const faulty = paths.some((path) => `${control.name}.`.startsWith(`${path}.`));
      if (faulty) control.setAttribute("aria-invalid", "true");
      else control.removeAttribute("aria-invalid");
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

function grade({ get, edit, reshape, number }, { tiers, counters }) {
  const earned = Boolean(get(["unlock", "requires"]));
  const blank = { bought: { keystones: 10 }, earned: { requires: { [counters[0]]: 1 } } };
  const way = earned ? "earned" : "bought";
  const counter = (name) =>
    field(t(`counter.${name}`, {}, name), number(["unlock", "requires", name], null, { optional: true }));
  return h(
    ".toolbar",
    fieldGroup(
      t("form.tier"),
      segmented(named("tier", tiers), get(["tier"]), (tier) => edit(["tier"], tier), t("form.tier")),
    ),
    fieldGroup(
      t("form.unlock"),
      segmented(
        named("form", Object.keys(blank)),
        way,
        (chosen) => chosen !== way && reshape(["unlock"], blank[chosen]),
        t("form.unlock"),
      ),
    ),
    earned ? h(".row", counters.map(counter)) : field(t("form.keystones"), number(["unlock", "keystones"])),
  );
}

function limits({ get, reshape, number, choice }, { periods }) {
  const optional = (key, blank, controls) => {
    const toggle = checkbox(t(`form.${key}`), get([key]), (on) => reshape([key], on ? blank : undefined), {
      name: key,
    });
    return h(
      ".row.wrap",
      toggle,
      get([key]) &&
        controls().map(([name, control]) => h("label.row", h("span.label", t(`form.${name}`)), control)),
    );
  };
  const per = named("per", periods);
  const side = (name) => [name, number(["target", name], null, { optional: true, placeholder: 1 })];
  return [
    optional("charges", { count: 1, per: periods[0] }, () => [
      ["count", number(["charges", "count"])],
      ["per", choice(["charges", "per"], null, per)],
    ]),
    optional("target", { width: 1, height: 1 }, () => ["width", "height"].map(side)),
  ];
}

function params({ get, reshape, number, choice, remove }, terms) {
  const used = Object.keys(get(["params"]) ?? {});
  const blank = ({ value, range, keys }) =>
    ({ switch: true, percent: 125, percent_table: { [keys[0]]: 150 } })[value] ?? range[0];

  function row(name) {
    const [path, term] = [["params", name], terms.params.find((each) => each.name === name)];
    const keyed = (key) =>
      field(
        `${t(`reward.${key}`, {}, key)} %`,
        number([...path, key], null, { optional: true, placeholder: 100 }),
      );
    const controls = {
      switch: () =>
        choice(path, name, [
          [true, "true"],
          [false, "false"],
        ]),
      percent: () => [number(path, name), "%"],
      percent_table: () => [...new Set([...term.keys, ...Object.keys(get(path))])].map(keyed),
    };
    const control = controls[term?.value]?.() ?? number(path, name);
    return h(
      ".row.wrap.rule",
      h(".grow.term", h("code", name), h("small", rich(term?.summary ?? ""))),
      control,
      remove(path, t("form.remove_param"), ["add.params"]),
    );
  }

  const unused = terms.params.filter(({ name }) => !used.includes(name));
  const add = (name) =>
    reshape(["params", name], blank(unused.find((each) => each.name === name)), ["params", name]);
  const options = [
    ["", t("form.add_param")],
    ...unused.map(({ name, summary }) => [name, `${name} · ${summary}`]),
  ];
  return [
    used.map(row),
    unused.length > 0 &&
      select(options, "", add, { name: "add.params", class: "adder", "aria-label": t("form.add_param") }),
  ];
}

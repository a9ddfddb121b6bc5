// The settings of a study. They live in the address.

import { address, button, field, h, named, segmented, select, t } from "/static/studio.js";

const SEEDS = { compare: "200", sweep: "100" };
const STEPS = "9";

export function studyForm(choices, redraw, begin) {
  const study = address.among("study", Object.keys(SEEDS));
  const change = (changes) => (address.set(changes), redraw());
  const among = (name, options, usual) =>
    address.among(
      name,
      options.map(([value]) => value),
      usual,
    );
  const chooser = (name, options, value, cleared = {}) =>
    select(options, value, (next) => change({ [name]: next, ...cleared }), { name });
  const whole = (name, placeholder) =>
    h("input", {
      inputmode: "numeric",
      name,
      value: address.get(name),
      placeholder,
      oninput: ({ target }) => address.set({ [name]: target.value.normalize("NFKC").trim() }),
    });

  function comparison() {
    const mods = [["", t("all_mods")], ...choices.mods.map((name) => [name, t("one_mod", { name })])];
    const subjects = [
      ["", t("changed")],
      ["all", t("everything")],
      ...choices.options.map(({ id, name }) => [id, name]),
    ];
    const [mod, only] = [among("mod", mods), among("only", subjects)];
    return {
      fields: [
        field(t("mod"), chooser("mod", mods, mod)),
        field(t("measure"), chooser("only", subjects, only)),
      ],
      values: () => ({
        mod: mod || null,
        only: only === "all" ? null : only || null,
        everything: only === "all",
      }),
    };
  }

  function sweep() {
    const key = ({ kind, id }) => `${kind}/${id}`;
    const entries = choices.entries.map((entry) => [key(entry), `${entry.name} · ${entry.id}`]);
    const entry = choices.entries.find((each) => key(each) === among("entry", entries)) ?? { numbers: [] };
    const numbers = entry.numbers.map(([path, value]) => [path, t("now", { path, value })]);
    const path = among("path", numbers, numbers.find(([each]) => each === choices.difficulty?.path)?.[0]);
    const range = { low: null, high: null };
    return {
      fields: [
        field(t("entry"), chooser("entry", entries, key(entry), { path: null, ...range })),
        field(t("number"), chooser("path", numbers, path, range)),
        h(".pair", field(t("low"), whole("low", t("auto"))), field(t("high"), whole("high", t("auto")))),
        field(t("steps"), whole("steps", STEPS)),
      ],
      values: () => ({
        kind: entry.kind,
        id: entry.id,
        path,
        low: address.get("low", null),
        high: address.get("high", null),
        steps: address.get("steps", STEPS),
      }),
    };
  }

  const part = study === "sweep" ? sweep() : comparison();
  const { bots } = choices;
  const element = h(
    "form.panel.padded.stack.study",
    { onsubmit: (event) => (event.preventDefault(), begin()) },
    segmented(named("studies", Object.keys(SEEDS)), study, (name) => change({ study: name }), t("study")),
    h("p.muted", t(`asks.${study}`)),
    part.fields,
    field(t("bot"), chooser("bot", bots, among("bot", bots))),
    field(t("seeds"), whole("seeds", SEEDS[study]), t("seeds_hint")),
    button(t("start"), null, { kind: "primary", icon: "play", type: "submit", name: "start" }),
  );
  return {
    element,
    study,
    values: () => ({ ...part.values(), seeds: address.get("seeds", SEEDS[study]), bot: among("bot", bots) }),
  };
}

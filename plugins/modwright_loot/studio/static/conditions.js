// The kill that the address describes, and the controls that change it.

import { address, checkbox, field, h, named, select, t } from "/static/studio.js";

const PLAYERS = ["1", "2", "3", "4", "5", "6", "7", "8"];
const NAMES = {
  d2: [
    ...["monster", "kind", "difficulty", "area", "players", "party", "mf", "quality", "before_fallback"],
    ...["terror", "herald_tier", "season", "no_ladder"],
  ],
  toml: ["treasure_class", "players", "party", "cap", "level"],
  rules: ["source", "rank", "party", "level", "party_level"],
};

const BOUNDS = {
  mf: { min: -1000, max: 100000 },
  terror: { min: 1, max: 127 },
  herald_tier: { min: 1, max: 99 },
  season: { min: 1, max: 9999 },
  players: { min: 1, max: 1000 },
  party: { min: 1, max: 1000 },
  cap: { min: 1, max: 1000000 },
  level: { min: 0, max: 1000000 },
  party_level: { min: 0, max: 1000000 },
};

function isBadNumber(name) {
  const text = address.get(name);
  if (!text || !BOUNDS[name]) return false;
  return !/^-?\d+$/.test(text) || Number(text) < BOUNDS[name].min || Number(text) > BOUNDS[name].max;
}

/** What is wrong with the first number in the address that cannot be used, under the name of its control. */
export function badNumber(game) {
  const name = NAMES[game].find(isBadNumber);
  return name && t("bad_number", { label: t(`condition.${name}`), ...BOUNDS[name] });
}

export function killInAddress(game) {
  const given = NAMES[game].filter((name) => address.get(name) && !isBadNumber(name));
  return { game, ...Object.fromEntries(given.map((name) => [name, address.get(name)])) };
}

/** The controls are kept while their options stand, so that typing in one is never interrupted. */
export function conditionsBar(redraw) {
  const element = h(".panel.padded.toolbar.conditions");
  const made = new Map();

  function change(name, value) {
    const [players, party] = ["players", "party"].map(
      (each) => Number(each === name ? value : address.get(each)) || 1,
    );
    // The party is among the players, so the one that was not touched gives way.
    const other =
      party > players && (name === "party" ? { players: party } : name === "players" && { party: players });
    address.set({ [name]: value, ...other });
    redraw();
  }

  function kept(name, shape, make, update) {
    const look = JSON.stringify(shape);
    if (made.get(name)?.look !== look) made.set(name, { look, node: make() });
    const { node } = made.get(name);
    update(node.querySelector("[name]"));
    return node;
  }

  const label = (name) => t(`condition.${name}`);
  const choice = (name, options, value) => {
    const make = () =>
      field(
        label(name),
        select(options, value, (chosen) => change(name, chosen), { name, disabled: options.length < 2 }),
      );
    return options.length > 0 && kept(name, options, make, (control) => (control.value = value));
  };
  const typed = (name, more) => {
    // Not of type "number", which hides a slip such as `3-`. A Chinese keyboard may give full-width digits.
    const read = (input) => input.value.normalize("NFKC").trim();
    const oninput = ({ target }) => change(name, read(target));
    const make = () => field(label(name), h("input", { inputmode: "numeric", name, oninput, ...more }));
    return kept(name, more, make, (input) => {
      if (read(input) !== address.get(name)) input.value = address.get(name);
      input.ariaInvalid = isBadNumber(name) ? "true" : null;
    });
  };
  const tick = (name) => {
    const make = () =>
      checkbox(label(name), false, (on) => change(name, on ? "1" : null), {
        name,
        title: t(`condition.${name}_hint`),
      });
    return kept(name, null, make, (input) => (input.checked = Boolean(address.get(name))));
  };

  function diablo({ kill, tab, catalogue, choices, item }) {
    const counts = tab !== "tree";
    const anyOf = (name, names) =>
      choice(name, [["", t("every")], ...named(name.replace("only_", ""), names)], address.get(name));
    const areas = choices?.areas.map(([id, name]) => [
      id,
      choices.areas.filter(([, other]) => other === name).length > 1 ? `${name} (${id})` : name,
    ]);
    return [
      tab === "where"
        ? [
            anyOf("only_difficulty", catalogue.difficulties),
            anyOf(
              "only_kind",
              catalogue.kinds.filter((kind) => kind !== "berserker"),
            ),
          ]
        : [
            choice("difficulty", named("difficulty", catalogue.difficulties), kill.difficulty),
            choice("kind", named("kind", choices.kinds), kill.kind),
            choice("area", choices.is_placed ? areas : [["", t("choose_area")], ...areas], kill.area),
          ],
      choice("players", PLAYERS, kill.players ?? "1"),
      choice("party", PLAYERS, kill.party ?? "1"),
      counts && typed("mf", { placeholder: "0" }),
      counts &&
        choice(
          "quality",
          named("quality", item?.quality && item.quality !== "any" ? [item.quality] : catalogue.qualities),
          kill.quality ?? "any",
        ),
      typed("terror", { placeholder: t("off"), title: t("condition.terror_hint") }),
      kill.terror && (tab === "where" || kill.kind === "herald") && typed("herald_tier", { placeholder: "1" }),
      (catalogue.has_seasons || address.get("season")) && typed("season", { placeholder: t("latest") }),
      tick("no_ladder"),
      counts && tab !== "run" && (kill.quality ?? "any") !== "any" && tick("before_fallback"),
    ];
  }

  const classes = ({ tab }) => [
    typed("players", { placeholder: "1" }),
    typed("party", { placeholder: "1" }),
    typed("cap", { placeholder: t("none") }),
    tab !== "where" && typed("level", { placeholder: t("none") }),
  ];

  const rules = ({ kill }) => [
    choice("rank", ["0", "1", "2", "3", "4"], kill.rank ?? "0"),
    choice("party", PLAYERS.slice(0, 4), kill.party ?? "1"),
    ["level", "party_level"].map((name) => typed(name, { placeholder: t("none") })),
  ];

  element.update = (view) => {
    const wanted = { d2: diablo, toml: classes, rules }[view.kill.game](view).flat().filter(Boolean);
    for (const child of [...element.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach(
      (node, at) => element.children[at] === node || element.insertBefore(node, element.children[at] ?? null),
    );
  };
  return element;
}

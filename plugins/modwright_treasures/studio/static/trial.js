// Trying an item in Delve. The address holds the seed and the moves, and the server plays them.

import {
  address,
  badge,
  button,
  call,
  checkbox,
  empty,
  failure,
  field,
  fill,
  h,
  latest,
  named,
  notice,
  segmented,
  select,
  t,
} from "/static/studio.js";
import { boardView, legend, picture } from "./board.js";

const moves = () => address.get("moves").split(",").filter(Boolean);

export function trial(page, subject) {
  const [settings, table, trace] = [h(".toolbar"), h("section.panel.game"), h("section.panel.trace")];
  const heading = h(".grow.subject");
  const element = h(".stack", h(".toolbar", heading, settings), h(".split.trial", table, trace));
  let [game, tool, refused] = [null, "dig", null];

  const play = latest((list) => {
    const { id, draft } = subject();
    const equip = [id, address.get("with")].filter(Boolean);
    return call("play", {
      equip,
      moves: list,
      draft,
      seed: address.get("seed", "1"),
      boss: address.get("boss") === "1",
    });
  });

  async function run(list) {
    address.set({ moves: list.join(",") });
    table.setAttribute("aria-busy", "true");
    try {
      game = await play(list);
      refused = game.refused;
      if (element.isConnected) address.set({ moves: list.slice(0, game.steps.length - 1).join(",") });
      draw();
    } catch (error) {
      fill(table, h(".body", failure(error)));
      fill(trace);
    }
    table.removeAttribute("aria-busy");
  }

  const act = (move) => run([...moves(), move]);
  const undo = () => run(moves().slice(0, -1));
  const choose = (next) => ((tool = next), (refused = null), draw());

  function onTile({ name, marks }, flagging) {
    const chosen = flagging ? "flag" : tool;
    if (!["dig", "flag"].includes(tool)) tool = "dig";
    if (chosen === "dig") act(`${marks.includes("open") ? "move" : "dig"} ${name}`);
    else act(chosen === "flag" ? `flag ${name}` : `use ${chosen} ${name}`);
  }

  function draw() {
    const { status } = game;
    fill(heading, h("h2", game.items[0].name), h("p.muted", game.items[0].desc));
    const controls = h(
      ".row",
      button(t("trial.undo"), undo, {
        kind: "quiet",
        icon: "undo",
        name: "undo",
        "aria-disabled": game.steps.length < 2,
      }),
      button(t("trial.restart"), () => run([]), { kind: "quiet", name: "restart" }),
    );
    const scene =
      { battle, reward: offers, shop: offers }[status.phase]?.() ??
      empty(t(`trial.${status.phase}`), null, { icon: "flag" });
    fill(
      table,
      h("header", h("h2", t("trial.where", status)), controls),
      h(".body.stack", vitals(status), scene),
    );
    fill(
      trace,
      h("header", h("h2", t("trial.trace"))),
      h("ol.scroll", { tabindex: 0 }, game.steps.map(step).reverse()),
    );
  }

  function battle() {
    const aiming = game.items.find((item) => item.id === tool && item.windows);
    if (!aiming && tool !== "flag") tool = "dig";
    const side = h(
      ".stack.tight.moves",
      game.items.map(equipped),
      h("span.label", t("trial.tool")),
      segmented(named("trial", ["dig", "flag"]), tool, choose, t("trial.tool")),
      button(t("trial.stop"), () => act("stop"), { name: "stop" }),
      button(t("trial.fresh"), () => act("fresh"), { name: "fresh" }),
      legend(),
    );
    const hint = refused
      ? notice("warning", refused)
      : h("small", aiming ? t("trial.aim", aiming) : t("trial.hint"));
    return [
      h(".arena", boardView(game, tool, aiming?.windows, onTile), side),
      h(".hint", { role: "status" }, hint),
    ];
  }

  function equipped(item) {
    const charges = item.charges !== null && badge(item.charges);
    if (!item.active) return h(".row.passive", h("b.grow", item.name), charges);
    const use = () => (item.windows ? choose(tool === item.id ? "dig" : item.id) : act(`use ${item.id}`));
    const more = {
      kind: "primary",
      name: item.id,
      title: item.unusable,
      "aria-pressed": tool === item.id,
      "aria-disabled": Boolean(item.unusable),
    };
    return button([h("span.clip", t("trial.use", item)), charges], use, more);
  }

  function offers() {
    const { phase, free_refreshes: count, refresh_price: price } = game.status;
    const offer = ({ type, amount, price: cost }, index) => {
      const label = [
        picture(type),
        h("b", `${t(`reward.${type}`)} +${amount}`),
        phase === "shop" && h("small", t("trial.price", { price: cost })),
      ];
      return button(label, () => act(`${phase === "shop" ? "buy" : "pick"} ${index + 1}`), {
        kind: "offer",
        name: `offer${index}`,
      });
    };
    return [
      h("h3", t(`trial.${phase}`)),
      h(".columns", game.offers.map(offer)),
      h(
        ".row",
        button(
          count ? t("trial.refresh_free", { count }) : t("trial.refresh_paid", { price }),
          () => act("refresh"),
          { name: "refresh" },
        ),
        phase === "shop" && button(t("trial.leave"), () => act("leave"), { kind: "primary" }),
      ),
      refused && notice("warning", refused),
    ];
  }

  function follow() {
    const restart = (changes) => address.go({ ...changes, moves: null });
    const others = page.catalogue.items
      .filter(({ id }) => id !== subject().id)
      .map(({ id, name }) => [id, name]);
    const seed = {
      inputmode: "numeric",
      name: "seed",
      value: address.get("seed", "1"),
      onchange: ({ target }) => restart({ seed: target.value.normalize("NFKC").trim() }),
    };
    fill(
      settings,
      field(t("trial.seed"), h("input.number", seed)),
      field(
        t("trial.companion"),
        select([["", t("trial.nothing")], ...others], address.get("with"), (id) => restart({ with: id }), {
          name: "with",
        }),
      ),
      checkbox(t("trial.boss_start"), address.get("boss") === "1", (on) => restart({ boss: on ? 1 : null }), {
        name: "boss",
      }),
    );
    return run(moves());
  }
  return { element, follow, undo };
}

function vitals(status) {
  const bar = (label, now, most, tone) =>
    h(
      ".vital",
      { class: tone },
      h(".row.spread", h("small.clip", label), h("b", `${now}/${most}`)),
      h(".share", h("i", { style: { width: `${(100 * now) / most}%` } })),
    );
  const stat = (name, value) => h(".stat", { class: name }, h("b", value), h("span", t(`trial.${name}`)));
  return h(
    ".stats.vitals",
    stat("ap", status.ap),
    stat("reserve", status.reserve),
    stat("hazards", status.hazard_count ?? status.hazard_range.join("–")),
    stat("gp", status.gp),
    bar(t("trial.hero"), status.hp, status.max_hp, "ok"),
    bar(t(status.boss ? "trial.boss" : "trial.enemy", status), status.enemy_hp, status.enemy_max_hp, "error"),
  );
}

function step({ move, trace, log }) {
  const lines = [
    trace.map(({ outcome, text }) => h("p.fate", { class: outcome }, text)),
    log.map((text) => h("p.muted", text)),
  ];
  return h("li", h("b.mono", move ?? t("trial.start")), lines);
}

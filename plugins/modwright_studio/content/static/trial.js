// Trying an entry by sending it events. The address holds them, and the server sends them all again.

import { inputs } from "/static/editor/inputs.js";
import { blankOf, fieldGrid } from "/static/editor/values.js";
import {
  address,
  badge,
  button,
  call,
  debounce,
  empty,
  failure,
  fill,
  h,
  latest,
  rich,
  select,
  t,
} from "/static/studio.js";

function inAddress(name, fallback) {
  try {
    const value = JSON.parse(address.get(name));
    return value?.constructor === fallback.constructor ? value : fallback;
  } catch {
    return fallback;
  }
}
const companions = () => address.get("with").split(",").filter(Boolean);
const panel = (title, actions, ...body) => h("section.panel", h("header", h("h2", title), actions), body);

export function trial(page, subject) {
  const [controls, carried, log] = [h(".stack"), h("div"), h("div")];
  const element = h(".split.end.events", h(".stack", carried, controls), log);
  let facts = {};
  const bound = inputs(() => facts, debounce(factsChanged), drawControls);
  const steps = () => inAddress("steps", []);

  const play = latest((sent) => {
    const { id, draft } = subject();
    const { kind } = page.catalogue;
    return call("send", { kind, item: id, others: companions(), steps: sent, facts, draft });
  });

  async function run(sent) {
    try {
      const answer = await play(sent);
      if (element.isConnected) address.set({ steps: sent.length ? JSON.stringify(sent) : null });
      fill(carried, carriedPanel(answer));
      fill(log, logPanel(answer.steps));
    } catch (error) {
      fill(log, panel(t("log"), logButtons(), h(".body", failure(error))));
    }
  }

  function factsChanged() {
    if (element.isConnected) address.set({ facts: JSON.stringify(facts) });
    return run(steps());
  }

  function send({ name, facts: carriedFacts }) {
    const given = Object.fromEntries(carriedFacts.map((fact) => [fact, facts[fact]]));
    return run([...steps(), { event: name, facts: given }]);
  }
  const undo = () => run(steps().slice(0, -1));

  function drawControls() {
    const { terms } = page.catalogue;
    const sender = (event) =>
      button(event.name, () => send(event), {
        icon: "play",
        name: `send.${event.name}`,
        title: event.summary,
      });
    const types = terms.facts.map(({ name, summary, type }) => [name, { ...type, summary, label: name }]);
    fill(
      controls,
      panel(t("events"), h("small", t("events_hint")), h(".body.row.wrap.senders", terms.events.map(sender))),
      types.length > 0 &&
        panel(
          t("facts"),
          h("small", t("facts_hint")),
          h(".body", fieldGrid(bound, terms, [], Object.fromEntries(types))),
        ),
    );
  }

  function carriedPanel({ loadout, stats }) {
    const carry = (ids) => (address.set({ with: ids.join(",") }), run(steps()));
    const entry = ({ key, name, desc, counters }, index) =>
      h(
        ".row",
        h(".grow", h("b", name), " ", h("span.muted", desc)),
        Object.entries(counters).map(([counter, value]) => badge(`${counter} ${value}`, "accent")),
        index > 0 &&
          button(t("put_down", { name }), () => carry(companions().filter((each) => each !== key)), {
            kind: "quiet",
            icon: "close",
            iconOnly: true,
          }),
      );
    const others = page.catalogue.carriable.filter(([key]) => !loadout.some((each) => each.key === key));
    const add = select([["", t("also_carry")], ...others], "", (key) => carry([...companions(), key]), {
      name: "with",
      "aria-label": t("also_carry"),
    });
    const stat = ({ name, value, start }) =>
      h(
        ".stat",
        { "data-stat": name },
        h("b", value, value !== start && h("small", ` ← ${start}`)),
        h("span", name),
      );
    return panel(
      t("carried"),
      add,
      h(".body.stack.tight", loadout.map(entry), stats.length > 0 && h(".stats", stats.map(stat))),
    );
  }

  const logButtons = () =>
    h(
      ".row",
      button(t("edit.undo"), undo, { icon: "undo", name: "undo", disabled: !steps().length }),
      button(t("restart"), () => (address.set({ with: null }), run([])), { name: "restart" }),
    );

  function logPanel(sent) {
    const step = ({ event, commands, trace }, index) =>
      h(
        "li",
        h(
          ".row.wrap",
          h("b.mono.grow", `${index + 1}. ${event}`),
          commands.map((each) => badge(each, "ok")),
        ),
        trace.map(({ outcome, text }) => h(".fate", { class: outcome }, rich(text))),
        !trace.length && h("small", t("no_rule")),
      );
    const body = sent.length
      ? h("ol.sent", sent.map(step).reverse())
      : empty(t("idle"), t("idle_hint"), { icon: "play" });
    return panel(t("log"), logButtons(), body);
  }

  function follow() {
    const { terms } = page.catalogue;
    const given = inAddress("facts", {});
    const value = ({ name, type }) => [
      name,
      given[name] ?? (type.optional ? undefined : blankOf(type, terms)),
    ];
    facts = Object.fromEntries(terms.facts.map(value));
    drawControls();
    return run(steps());
  }
  return { element, follow, undo };
}

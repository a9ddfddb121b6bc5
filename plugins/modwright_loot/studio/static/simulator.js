// The Simulator tab: many kills beside the exact odds, and what single kills leave on the ground.

import {
  address,
  button,
  call,
  cancel,
  empty,
  failure,
  field,
  figure,
  fill,
  h,
  icon,
  number,
  percent,
  progressBar,
  segmented,
  show,
  t,
  watch,
} from "/static/studio.js";
import { card } from "./items.js";
import { itemColumn, killHeading, noteLines, numeric, resultsPanel } from "./results.js";

const USUAL_KILLS = 10_000;
const SEEDS = 1_000_000;
let running = null;

/** Stop the run that nobody is looking at any more. */
export function stopSimulation() {
  running?.then(cancel).catch(() => {});
  running = null;
}
addEventListener("beforeunload", stopSimulation);

export function simulatorView({ kill }) {
  const body = h(".view");
  const input = (name, usual, more) =>
    h("input", { type: "number", name, value: address.get(name, usual), required: true, ...more });
  const [kills, seed] = [
    input("kills", USUAL_KILLS, { min: 1, max: 1e9 }),
    input("seed", 0, { min: -Number.MAX_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER }),
  ];

  async function tally(run) {
    const [job, bar] = [(running = call("simulate", run)), progressBar(t("simulator.running"))];
    const progress = h(
      ".panel.padded.row",
      h("span.numeric", t("simulator.running")),
      bar,
      button(t("cancel"), stopSimulation),
    );
    const finished = await watch(await job, (done, total) => {
      if (running === job && !progress.isConnected) fill(body, progress).removeAttribute("aria-busy");
      bar.update(done, total);
    });
    return finished
      ? tallyView(run, await job)
      : h(".panel", empty(t("simulator.cancelled"), t("simulator.cancelled_hint"), { icon: "play" }));
  }

  function start() {
    stopSimulation();
    const run = { kill, kills: Number(kills.value), seed: Number(seed.value) };
    show(body, () => (address.get("show") === "ground" ? groundView(run) : tally(run)));
  }

  const onsubmit = (event) => {
    event.preventDefault();
    address.set({ kills: kills.value, seed: seed.value });
    start();
  };
  const reseed = () => ((seed.value = Math.floor(Math.random() * SEEDS)), form.requestSubmit());
  const views = [
    ["", t("simulator.tally")],
    ["ground", t("simulator.ground")],
  ];
  const form = h(
    "form.toolbar",
    { onsubmit },
    field(t("simulator.kills"), kills),
    field(t("simulator.seed"), seed),
    button(t("simulator.run"), null, { kind: "primary", icon: "play", type: "submit" }),
    button(t("simulator.reseed"), reseed),
    h(".grow"),
    segmented(
      views,
      address.get("show"),
      (value) => (address.set({ show: value }), form.requestSubmit()),
      t("simulator.show"),
    ),
  );
  start();
  return h(".workbench.simulator", form, body);
}

async function tallyView(run, job) {
  const { about, rows } = await call("tally", { job });
  const outside = h(
    "span.outside",
    { title: t("simulator.outside"), role: "img", "aria-label": t("simulator.outside") },
    icon("warning"),
  );
  const interval = (row) => [
    !row.agrees && outside.cloneNode(true),
    ` ${percent(row.low)} – ${percent(row.high)}`,
  ];
  const columns = [
    itemColumn(run.kill, about),
    numeric(t("column.dropped"), "count", (count) => number(Number(count))),
    numeric(t("column.observed"), "observed_chance", percent),
    numeric(t("column.exact"), "chance", percent),
    { label: t("column.interval"), numeric: true, cell: interval, sort: (row) => Number(!row.agrees) },
    {
      label: t("column.means"),
      numeric: true,
      cell: (row) => `${figure(row.observed_mean)} / ${figure(row.expected)}`,
      sort: (row) => row.expected,
    },
  ];
  const counts = {
    kills: number(run.kills),
    inside: rows.filter((row) => row.agrees).length,
    total: rows.length,
  };
  return resultsPanel({
    heading: killHeading(about),
    columns,
    rows,
    words: (row) => `${row.name} ${row.item} ${row.base ?? ""}`,
    csv: ["tally_csv", { job }],
    note: rows.length > 0 && [noteLines(about.notes), t("simulator.summary", counts)],
    nothing: [t("nothing_drops"), t("nothing_drops_hint")],
  });
}

async function groundView(run) {
  const [list, status] = [h(".hauls"), h("small.grow", { role: "status" })];
  let reached = 0;

  async function lookFurther() {
    more.disabled = true;
    const found = await call("hauls", { ...run, first: reached });
    reached = found.reached;
    const haul = ({ number: at, items }) =>
      h(
        "section.haul",
        h("h3.eyebrow", t("simulator.kill", { number: number(at) })),
        h(".cards", items.map(card)),
      );
    list.append(...found.kills.map(haul));
    status.textContent = t(list.firstChild ? "simulator.reached" : "simulator.bare", {
      reached: number(reached),
      kills: number(run.kills),
    });
    more.disabled = reached >= run.kills;
  }
  const more = button(t("simulator.more"), () => lookFurther().catch((error) => list.append(failure(error))));
  await lookFurther();
  return h("section.panel.column.results", h(".body.scroll.grow", list), h("footer.row", status, more));
}

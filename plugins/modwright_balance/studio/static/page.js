// The address holds the study's settings and its run, so a reload picks up the progress or the report.

import {
  address,
  badge,
  button,
  call,
  cancel,
  empty,
  failure,
  fill,
  h,
  latest,
  number,
  onFilesChanged,
  progressBar,
  setAside,
  shortcut,
  t,
  twoLines,
  watch,
} from "/static/studio.js";
import { studyForm } from "./form.js";
import { reportView } from "./report.js";

const POLL_MS = 1500;

export default async function start(root) {
  const [settings, outcome] = [h(".stack"), h(".stack.outcome")];
  const fetchChoices = latest(() => call("choices"));
  let [choices, form, followed, running] = [await fetchChoices(), null, null, false];
  const runList = h("nav.panel.runs", { "aria-label": t("runs"), hidden: true });
  let runs = [];
  const panel = (...children) => fill(outcome, h(".panel", children));

  const shownRun = () => address.get("run") || (runs[0]?.id ?? "");

  function drawForm() {
    form = studyForm(choices, drawForm, begin);
    fill(settings, setAside(choices.set_aside), form.element, runList);
  }

  async function begin() {
    address.go({ run: await call(form.study, form.values()) });
    await listRuns();
  }

  /** The server keeps the runs, so every tab shows the same. */
  async function listRuns() {
    const now = await call("runs");
    if (JSON.stringify(now) === JSON.stringify(runs)) return;
    runs = now;
    drawRuns();
    if (!followed) follow();
  }

  function drawRuns() {
    const row = ({ id, state, about }) =>
      h(
        "a.row",
        { href: `?run=${id}`, "aria-current": id === followed, onclick: (event) => choose(event, id) },
        twoLines(
          [t(`studies.${about.study}`), about.subject].filter(Boolean).join(" · "),
          t("run_seeds", about),
        ),
        state === "running" && badge(t("running"), "accent"),
      );
    const choose = (event, run) => (event.preventDefault(), address.go({ run }));
    runList.hidden = !runs.length;
    fill(runList, h("header", h("h2", t("runs"))), runs.map(row));
  }

  async function follow() {
    const run = (followed = shownRun());
    drawRuns();
    running = Boolean(run);
    if (!run) return panel(empty(t("idle"), t("idle_hint"), { icon: "play" }));
    const [bar, count] = [progressBar(t("running")), h("span.muted", { role: "status" }, t("preparing"))];
    const stop = button(t("cancel"), () => cancel(run), { name: "cancel" });
    const waiting = h(".body.stack.tight.running", h(".row.spread", h("h2", t("running")), stop), bar, count);
    let view;
    try {
      const finished = await watch(run, (done, total) => {
        if (run !== followed) return;
        if (!waiting.isConnected) fill(outcome, h(".panel", waiting));
        bar.update(done, total);
        if (total) fill(count, t("progress", { done: number(done), total: number(total) }));
      });
      view = finished
        ? reportView(await call("report", { run }), run)
        : h(".panel", empty(t("cancelled"), t("cancelled_hint"), { icon: "close" }));
    } catch (error) {
      view = failure(error);
    }
    if (run !== followed) return;
    running = false;
    fill(outcome, view);
    await listRuns();
  }

  fill(root, h(".split", settings, outcome));
  drawForm();
  runs = await call("runs");
  follow();
  // The banner tells of a server that has stopped.
  setInterval(() => document.hidden || listRuns().catch(() => {}), POLL_MS);
  shortcut("mod+enter", t("start"), begin);
  address.onChange(() => (drawForm(), shownRun() !== followed && follow()));
  onFilesChanged(async () => {
    choices = await fetchChoices();
    drawForm();
    if (!running) follow();
  });
}

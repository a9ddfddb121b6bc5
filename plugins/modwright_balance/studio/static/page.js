// The address holds the study's settings and its run, so a reload picks up the progress or the report.

import {
  address,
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
  watch,
} from "/static/studio.js";
import { studyForm } from "./form.js";
import { reportView } from "./report.js";

export default async function start(root) {
  const [settings, outcome] = [h(".stack.sticky"), h(".stack.outcome")];
  const fetchChoices = latest(() => call("choices"));
  let [choices, form, followed, running] = [await fetchChoices(), null, null, false];
  const panel = (...children) => fill(outcome, h(".panel", children));

  function drawForm() {
    form = studyForm(choices, drawForm, begin);
    fill(settings, setAside(choices.set_aside), form.element);
  }

  async function begin() {
    // One run uses every core, so a new one replaces the last.
    if (running) await cancel(followed).catch(() => {});
    address.go({ run: await call(form.study, form.values()) });
  }

  async function follow() {
    const run = (followed = address.get("run"));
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
  }

  fill(root, h(".split", settings, outcome));
  drawForm();
  follow();
  shortcut("mod+enter", t("start"), begin);
  address.onChange(() => (drawForm(), address.get("run") !== followed && follow()));
  onFilesChanged(async () => {
    choices = await fetchChoices();
    drawForm();
    if (!running) follow();
  });
}

// A farming run: its TOML beside the hours that each item takes to find.

import { address, button, call, debounce, downloadButton, figure, h, show, t } from "/static/studio.js";
import { itemColumn, noteLines, numeric, resultsPanel } from "./results.js";

const TYPING_MS = 300;

/** The kill that the controls describe, as a table of the file. */
function killAsToml(kill) {
  const words = ["monster", "kind", "difficulty", "area"].filter((key) => kill[key]);
  const numbers = ["players", "party", "mf", "terror", "herald_tier"].filter((key) => kill[key]);
  const lines = [
    ...words.map((key) => `${key} = ${JSON.stringify(kill[key])}`),
    ...numbers.map((key) => `${key} = ${Number(kill[key])}`),
  ];
  return ["[[kill]]", ...lines, "count = 1", "minutes = 1", ""].join("\n");
}

async function results(kill, toml) {
  const { name, minutes, rows, notes } = await call("run", { kill, toml });
  return resultsPanel({
    heading: h("h2.grow.clip", t("run.heading", { name: name || t("run.unnamed"), minutes: figure(minutes) })),
    columns: [
      itemColumn(kill, {}),
      numeric(t("column.run_odds"), "one_in", (n) => t("one_in", { n: figure(n) })),
      numeric(t("column.hours_half"), "hours_50"),
      numeric(t("column.hours_most"), "hours_90"),
    ],
    rows,
    words: (row) => `${row.name} ${row.item} ${row.base}`,
    csv: ["run_csv", { kill, toml }],
    note: [noteLines(notes), t("run.note")],
    nothing: [t("nothing_drops"), t("nothing_drops_hint")],
  });
}

export async function runView({ kill }) {
  const body = h(".view");
  const editor = h("textarea.grow", { name: "run", spellcheck: false, "aria-label": t("run.file") });
  const draw = () => show(body, () => results(kill, editor.value));
  const drawSoon = debounce(draw, TYPING_MS);
  const add = () => {
    editor.value = `${editor.value.trimEnd()}\n\n${killAsToml(kill)}`.trimStart();
    editor.scrollTop = editor.scrollHeight;
    address.set({ run: editor.value });
    draw();
  };
  editor.value = address.get("run") || killAsToml(kill);
  editor.oninput = () => (address.set({ run: editor.value }), drawSoon());
  address.set({ run: editor.value });
  const save = downloadButton("TOML", "run_file", {
    get toml() {
      return editor.value;
    },
  });
  await draw();
  const tools = h(".row.spread", button(t("run.add"), add), save);
  return h(".run", h(".panel.padded.column", editor, tools), h(".workbench", body));
}

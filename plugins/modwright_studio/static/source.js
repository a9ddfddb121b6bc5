// Diagnostics, source text and differences.

import { boot, rich, t } from "./context.js";
import { button } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { inSteps } from "./lists.js";
import { callShell } from "./server.js";

const AT_ONCE = 50;
const LINES_AT_ONCE = 1500;
const CONTEXT = 60;
const TOKENS =
  /("(?:[^"\\]|\\.)*"|'[^']*')|(#.*)|(^\s*\[.*\](?=\s*(?:#|$)))|(-?\b(?:\d[\d_]*|true|false)\b)/g;
const TOKEN_CLASSES = ["string", "comment", "header", "number"];

/** A line of TOML, coloured. */
function coloured(line) {
  const parts = [];
  let end = 0;
  for (const match of line.matchAll(TOKENS)) {
    const kind = TOKEN_CLASSES[match.slice(1).findIndex(Boolean)];
    parts.push(line.slice(end, match.index), h(`span.toml-${kind}`, match[0]));
    end = match.index + match[0].length;
  }
  return [parts, line.slice(end)];
}

function underlined(line, { column, end_column, severity }, context = Infinity) {
  // Columns count characters, which JavaScript's string indexes do not.
  const characters = [...line];
  const [start, end] = [column - 1, (end_column ?? column + 1) - 1];
  const part = (from, to) => characters.slice(Math.max(0, from), to).join("");
  const before = (start > context ? "…" : "") + part(start - context, start);
  const after = part(end, end + context) + (characters.length > end + context ? "…" : "");
  return [coloured(before), h("mark", { class: severity }, part(start, end) || " "), coloured(after)];
}

function excerpt(found, link) {
  if (!found.file) return null;
  const where = [found.file.split("/").slice(-2).join("/"), found.line].filter(Boolean).join(":");
  const href = link?.(found);
  const line = found.source_line && found.column && underlined(found.source_line, found, CONTEXT);
  return h(
    ".excerpt",
    h(href ? "a.where" : "span.where", { href, title: found.file }, where),
    line && h("pre", line),
  );
}

/** What `modwright explain` says of a code, fetched when it is unfolded. */
function explanation(code) {
  const body = h(".stack.tight");
  const paragraph = (text) => (text.startsWith(" ") ? h("pre", text) : h("p", rich(text)));
  const ontoggle = async () =>
    fill(body, (await callShell("explanation", { code })).split("\n\n").map(paragraph));
  return h("details.why", { ontoggle }, h("summary", t("why")), body);
}

/** One diagnostic. `link(diagnostic)` gives the address of its place; `bare` leaves the place out. */
function diagnostic(found, { link, bare } = {}) {
  const label = t(`severity.${boot.codes[found.code] === "red-line" ? "red_line" : found.severity}`);
  const code = found.code && found.code !== "refused" && h("code.code", found.code);
  const notes = (found.notes ?? []).map((note) =>
    h(".note", h("p.muted", rich(note.message)), excerpt(note, link)),
  );
  return h(
    "article.diagnostic",
    { class: found.severity },
    h("header", icon(isError(found) ? "error" : "warning"), h("b", label), code),
    h("p.message", rich(found.message)),
    !bare && excerpt(found, link),
    notes,
    found.help && h("p.help", rich(found.help)),
    code && boot.codes[found.code] && explanation(found.code),
  );
}

export const isError = ({ severity }) => severity === "error";

/** Errors come first. */
export function diagnosticList(diagnostics, options) {
  const ordered = diagnostics.toSorted((a, b) => isError(b) - isError(a));
  return inSteps(h(".stack.tight"), ordered, AT_ONCE, (each) => diagnostic(each, options));
}

/** A file with each diagnostic under its line. A long one opens at the part round `line`, which is marked. */
export function sourceView(text, { diagnostics = [], line: current = 0, ...options } = {}) {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const byLine = Map.groupBy(diagnostics, (found) => Math.min(found.line ?? 1, lines.length));
  const view = h(".source", { tabindex: 0 });

  function row(number) {
    const [line, found] = [lines[number - 1], byLine.get(number) ?? []];
    const shown = found[0]?.column ? underlined(line, found[0]) : coloured(line);
    return [
      h(
        ".line",
        { class: [number === current && "current", found[0]?.severity], "data-line": number },
        h("span", shown),
      ),
      found.map((each) => diagnostic(each, { ...options, bare: true })),
    ];
  }

  function draw(first, last) {
    const more = (left, widen) => {
      const count = Math.min(left, LINES_AT_ONCE);
      return count > 0 && button(t("show_more", { count }), () => widen(count), { kind: "quiet" });
    };
    return fill(
      view,
      more(first - 1, (count) => draw(first - count, last)),
      Array.from({ length: last - first + 1 }, (_, index) => row(first + index)),
      more(lines.length - last, (count) => draw(first, last + count)),
    );
  }
  const first = Math.max(1, Math.min(current, lines.length) - LINES_AT_ONCE / 2);
  return draw(first, Math.min(lines.length, first + LINES_AT_ONCE));
}

/** A unified diff, as `difflib.unified_diff` writes it. */
export function diffView(text) {
  const kinds = { "+": "added", "-": "removed", "@": "gap" };
  const lines = text
    .replace(/^--- .*\n\+\+\+ .*\n/, "")
    .replace(/\n$/, "")
    .split("\n");
  const row = (line) => {
    const kind = kinds[line[0]];
    const sign = { added: "+", removed: "−" }[kind] ?? "";
    return h(
      ".line",
      { class: kind, "data-line": sign },
      h("span", kind === "gap" ? line : coloured(line.slice(1))),
    );
  };
  return h(".source.diff", { tabindex: 0 }, lines.map(row));
}

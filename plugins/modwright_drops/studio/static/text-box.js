// A text box with line numbers. A browser lays out all of a textarea at every key, which lags on a table of
// ten thousand lines, so this one holds only the lines round those in sight until more are needed.

import { h } from "/static/studio.js";

const LINE_HEIGHT = 20;
const SPARE_LINES = 200;
const NEAR_EDGE = 60;

const breaksIn = (text) => text.split("\n").length - 1;

/** Find, select all, and jumps to either end. */
function needsEveryLine({ key, ctrlKey, metaKey }) {
  return (
    key === "F3" ||
    (ctrlKey && /^([afg]|Home|End)$/i.test(key)) ||
    (metaKey && /^([afg]|ArrowUp|ArrowDown)$/i.test(key))
  );
}

export function textBox(label, { onInput, onBlur }) {
  const box = h("textarea", {
    // Until it holds a file, there is nothing to type into.
    disabled: true,
    wrap: "off",
    spellcheck: "false",
    "aria-label": label,
    oninput,
    onkeydown,
    onpointerdown,
    onblur: onBlur,
  });
  const [numbers, sheet] = [h("pre"), h(".lines", box)];
  const element = h(".text-box", { onscroll }, h(".gutter", { "aria-hidden": true }, numbers), sheet);
  // The text is `above`, then the box's, then `below`. A caret that was scrolled out of the box is `parked`.
  let [above, below, parked] = ["", "", null];
  let [first, held, total, leaving] = [0, 1, 1, false];

  const text = () => above + box.value + below;
  const selection = () =>
    parked ?? [above.length + box.selectionStart, above.length + box.selectionEnd, box.selectionDirection];
  const lineOf = (offset) => breaksIn(text().slice(0, offset));
  const inSight = () =>
    [element.scrollTop, element.scrollTop + element.clientHeight].map((y) => Math.floor(y / LINE_HEIGHT));

  function measure() {
    held = breaksIn(box.value) + 1;
    total = first + held + breaksIn(below);
    sheet.style.height = `${(total + 1) * LINE_HEIGHT}px`;
    Object.assign(box.style, { top: `${first * LINE_HEIGHT}px`, height: `${(held + 1) * LINE_HEIGHT}px` });
    if (box.scrollWidth > box.clientWidth) sheet.style.minWidth = `${box.scrollWidth + 4 * LINE_HEIGHT}px`;
    box.scrollTo(0, 0);
    const [top, bottom] = inSight();
    number(top, bottom);
  }

  function number(top, bottom) {
    numbers.style.top = `${top * LINE_HEIGHT}px`;
    numbers.textContent = Array.from(
      { length: Math.max(0, Math.min(bottom + 1, total) - top) },
      (_, at) => top + at + 1,
    ).join("\n");
  }

  /** Put these lines in the box, with some to spare. */
  function hold(from, to, whole = text(), chosen = selection()) {
    const lines = whole.split("\n");
    first = Math.max(0, Math.min(from, lines.length) - SPARE_LINES);
    const kept = lines.slice(first, to + SPARE_LINES).join("\n");
    above = lines
      .slice(0, first)
      .map((line) => `${line}\n`)
      .join("");
    below = whole.slice(above.length + kept.length);
    if (box.value !== kept) box.value = kept;
    const [start, end] = [chosen[0] - above.length, chosen[1] - above.length];
    parked = start < 0 || end > kept.length ? chosen : null;
    box.setSelectionRange(...(parked ? [0, 0] : [start, end, chosen[2]]));
    measure();
  }

  const holdAll = () => held < total && hold(0, Infinity);

  function show(whole, start, end = start) {
    const [line, [top, bottom]] = [breaksIn(whole.slice(0, start)), inSight()];
    const screen = bottom - top;
    hold(line - screen, line + screen, whole, [start, end]);
    if (line < top || line > bottom - 2) element.scrollTop = (line - screen / 3) * LINE_HEIGHT;
  }

  function onscroll() {
    const [[top, bottom], [start, end]] = [inSight(), selection()];
    const runsOut =
      (first > 0 && top < first + NEAR_EDGE) || (below !== "" && bottom > first + held - NEAR_EDGE);
    if (!runsOut) number(top, bottom);
    else if (start === end || !box.matches(":focus")) hold(top, bottom);
    else holdAll();
  }

  function oninput({ isComposing } = {}) {
    measure();
    if (!isComposing && held > 4 * SPARE_LINES) show(text(), selection()[0]);
    onInput();
  }

  function onpointerdown({ shiftKey, button }) {
    // A click with Shift reaches back to the caret, and the context menu can select all.
    if (shiftKey || button !== 0) holdAll();
    parked = null;
  }

  function onkeydown(event) {
    const isModifier = ["Control", "Meta", "Shift", "Alt"].includes(event.key);
    if (needsEveryLine(event)) holdAll();
    else if (parked && parked[0] !== parked[1]) holdAll();
    else if (parked && !isModifier) show(text(), parked[0]);
    // The game's tools split on tabs, so Tab types one. Escape lets the next Tab leave.
    if (event.key === "Tab" && !event.shiftKey && !leaving) {
      event.preventDefault();
      box.setRangeText("\t", box.selectionStart, box.selectionEnd, "end");
      oninput();
    }
    leaving = event.key === "Escape";
  }

  new ResizeObserver(onscroll).observe(element);
  return {
    element,
    text,
    caretLine: () => lineOf(selection()[0]) + 1,

    /** Show another text. A new version of the same file opens where it first differs. */
    replace(written, isSameFile) {
      const [old, now] = [text(), written.replace(/\r\n?/g, "\n")];
      box.disabled = false;
      let same = 0;
      while (isSameFile && same < now.length && old[same] === now[same]) same++;
      if (!isSameFile || old !== now) show(now, same);
    },

    selectLine(line) {
      const [whole, lines] = [text(), text().split("\n")];
      const at = Math.min(line, lines.length) - 1;
      const start = lines.slice(0, at).reduce((sum, each) => sum + each.length + 1, 0);
      box.focus({ preventScroll: true });
      show(whole, start, start + lines[at].length);
    },
  };
}

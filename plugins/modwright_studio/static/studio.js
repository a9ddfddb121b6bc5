// What the studio offers to pages, its own and those of other plugins. Every other module is private.

export { figure, lang, named, number, percent, rich, t } from "./context.js";
export {
  badge,
  button,
  checkbox,
  downloadButton,
  field,
  fieldGroup,
  progressBar,
  searchBox,
  segmented,
  select,
  tabs,
} from "./controls.js";
export { debounce, fill, h, icon, svg } from "./dom.js";
export { actions, confirm, dialog, empty, failure, notice, setAside, show, toast } from "./feedback.js";
export { arrowKeys, shortcut } from "./keys.js";
export { facts, inSteps, listbox, table, twoLines } from "./lists.js";
export { picture } from "./picture.js";
export { call, cancel, download, latest, onFilesChanged, StudioError, watch } from "./server.js";
export { diagnosticList, diffView, isError, sourceView } from "./source.js";
export { address, draft } from "./state.js";

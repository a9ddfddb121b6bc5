// What the studio offers to a page that edits a kind's entries. Its server half is `Editor`.

export { entryCard } from "./editor/card.js";
export { cardList, draftNotices, listActions, matching, nothingListed } from "./editor/list.js";
export { entryPage } from "./editor/page.js";
export { section } from "./editor/form.js";

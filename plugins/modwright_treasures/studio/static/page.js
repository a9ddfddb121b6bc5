import { entryPage } from "/static/editor.js";
import { card } from "./card.js";
import { fields, sections } from "./form.js";
import { gallery } from "./gallery.js";
import { trial } from "./trial.js";

const blank = () => ({ tier: "common", unlock: { keystones: 10 } });

export default (root) => entryPage(root, { list: gallery, card, blank, fields, sections, trial });

// Every kind of control that a page can hold. A notebook and the embed page need the inputs alone.

/** @import { Maker } from "../types.js" */
import { chart } from "./chart.js";
import { CONTENT } from "./content.js";
import { INPUTS } from "./inputs.js";
import { NESTED } from "./nested.js";
import { picture } from "./picture.js";
import { player } from "./player.js";
import { presentable } from "./presentable.js";
import { preview } from "./preview.js";
import { work } from "./work.js";

/** @type {Record<string, Maker>} */
export const MAKERS = { ...INPUTS, ...CONTENT, ...NESTED, chart, picture, player, presentable, preview, work };

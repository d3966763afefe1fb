// The host of the static site's page embed/. In the app, the server reads the address; here the page does.

import { element } from "../../dom.js";
import { Embed } from "../embed_page.js";
import { Connection, pageData } from "./connection.js";

const query = new URLSearchParams(location.search);
const wanted = query.get("lang") ?? navigator.language.toLowerCase().split("-")[0];
const language = Object.hasOwn(pageData.embeds, wanted) ? wanted : "en";
const theme = query.get("theme") ?? "";
document.documentElement.lang = language;
if (["light", "dark"].includes(theme)) document.documentElement.style.colorScheme = theme;

const connection = new Connection();
connection.speak(language);

/**
 * Show the embedded plane.
 * @param {object} changes to what the builder has put into the page
 */
function show(changes) {
  const data = { ...pageData.embeds[language], css: pageData.css, ...changes };
  const embed = new Embed(data, connection.transport, connection.root);
  document.title = data.scene.title || document.title;
  connection.onReady = () => embed.refresh();
  connection.onState = (failed) => {
    embed.stopped = failed;
  };
}

/**
 * Only Python can read a link, so this waits for it.
 * @param {string} link
 */
async function showLink(link) {
  const { scene, error = "" } = await connection.transport.request({ kind: "read_link", link, language });
  if (scene) {
    show({ scene, example: null });
    return;
  }
  const onward = element("a", { href: connection.root.href, target: "_blank" }, pageData.embeds[language].words.open);
  document.body.append(element("main", { class: "about" }, element("p", { role: "alert" }, error), onward));
}

const link = query.get("scene");
if (link === null) show({});
else showLink(link);

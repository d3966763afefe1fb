// The host of the pages on the static site: the same App as in the installed app, with Python in a worker.

import { element } from "../../dom.js";
import { App } from "../../pages/app.js";
import { JsonStorage, prefixOfSite } from "../../state/storage.js";
import { Connection, pageData } from "./connection.js";

const connection = new Connection();
const shadow = document.body.appendChild(element("main")).attachShadow({ mode: "open" });
shadow.append(element("style", {}, pageData.css));

const icon = element("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "", alt: "" });
const about = element("a", { class: "about", href: connection.urlOf("about/") }, icon);
const firstAddress = location.href;

const app = new App(shadow, pageData.startup, {
  transport: connection.transport,
  root: connection.root,
  plotlyUrl: connection.urlOf(pageData.plotly),
  folders: true,
  storagePrefix: prefixOfSite(new JsonStorage(() => localStorage), connection.root.pathname),
  look: "on-site",
  onLanguage(language) {
    connection.speak(language);
    about.title = connection.translate("about");
    about.ariaLabel = about.title;
  },
});
app.header.bar.prepend(about);

// The app has taken a link's scene out of the address, but cannot open it yet. It goes back until Python is ready,
// so that a reload after a failed download does not lose it.
history.replaceState(history.state, "", firstAddress);
connection.onReady = () => {
  if (location.href === firstAddress) app.router.takeLink();
  app.refresh();
};
connection.onState = (failed) => {
  if (failed === app.stopped) return;
  app.stopped = failed;
  app.stage?.layOut();
};
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => app.followTheme());

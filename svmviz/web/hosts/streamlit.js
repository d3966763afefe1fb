// The host of the pages in the installed app. Streamlit gives it a place, the navigation and the theme.

/** @import { Startup } from "../pages/app.js" */
import { Transport } from "../net/transport.js";
import { App } from "../pages/app.js";
import { connectToServer } from "./server.js";

/**
 * @typedef {object} Component the part of Streamlit's argument that is used here
 * @property {{ startup: Startup, css: string }} data see svmviz/ui/shell.py
 * @property {ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

const CONNECTION = "data-test-connection-state";

/** @type {App | undefined} */
let app;
/** @type {Component} */
let latest;

/**
 * Streamlit calls this again whenever the page or the theme changes.
 * @param {Component} component
 * @param {URL} root
 */
export function mount(component, root) {
  const { data, parentElement } = component;
  latest = component;
  if (!parentElement.adoptedStyleSheets.length) {
    const styles = new CSSStyleSheet();
    styles.replaceSync(data.css);
    parentElement.adoptedStyleSheets = [styles];
  }
  if (!app) {
    app = start(component, root);
    return;
  }
  if (app.element.parentNode !== parentElement) parentElement.append(app.element);
  app.followAddress();
  // Streamlit sets the theme's colours after this call.
  requestAnimationFrame(() => app?.followTheme());
}

/**
 * Start the app inside Streamlit's component, connect it to the server at `root`, and return it.
 * @param {Component} component
 * @param {URL} root
 */
function start({ data, parentElement }, root) {
  const transport = new Transport();
  connectToServer(transport, root);
  // Streamlit's navigation begins in the browser's language, and need only hear of another.
  let language = navigator.language.toLowerCase().startsWith("zh") ? "zh" : "en";
  const started = new App(parentElement, data.startup, {
    transport,
    root,
    plotlyUrl: new URL("../plotly.min.js", import.meta.url).href,
    look: "in-streamlit",
    // Streamlit reads the address when the user goes Back, and so marks the right page.
    onPage: () => dispatchEvent(new PopStateEvent("popstate")),
    onLanguage(wanted) {
      if (wanted !== language) latest.setStateValue("language", wanted);
      language = wanted;
    },
  });
  watchConnection(started);
  watchNavigation(started);
  return started;
}

/**
 * Streamlit ignores the link to the page that is shown. From a lesson, it must lead to all lessons.
 * @param {App} app
 */
function watchNavigation(app) {
  /** @param {MouseEvent} event */
  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = /** @type {Element} */ (event.target);
    const link = /** @type {HTMLAnchorElement | null} */ (target.closest("a[data-testid=stTopNavLink]"));
    const { page } = app.router.current;
    if (link?.pathname !== app.router.urlOf({ page }).pathname) return;
    event.preventDefault();
    event.stopPropagation();
    app.go({ page });
  }
  document.addEventListener("click", follow, { capture: true });
}

/**
 * Streamlit's own dialog blames the internet, and covers a plane that can still be edited.
 * @param {App} app
 */
function watchConnection(app) {
  const page = document.querySelector("[data-testid=stApp]") ?? document.body;
  const observer = new MutationObserver(() => {
    const stopped = page.getAttribute(CONNECTION) !== "CONNECTED";
    if (stopped !== app.stopped) app.header.tell("stopped", stopped ? app.setup.words.stopped : "");
    app.stopped = stopped;
    for (const heading of document.querySelectorAll("[role=dialog] > h2")) {
      if (heading.textContent === "Connection error") heading.parentElement?.querySelector("button")?.click();
    }
  });
  observer.observe(page, { attributeFilter: [CONNECTION] });
  observer.observe(document.body, { childList: true });
}

// The browser's address says which page is shown, and what is on it.

/** @import { Address } from "../types.js" */

export class Router {
  /**
   * @param {URL} root
   * @param {string[]} pages the first is at the root
   * @param {boolean} folders whether a page's address ends in a slash
   */
  constructor(root, pages, folders) {
    this.root = root;
    this.pages = pages;
    this.folders = folders;
  }

  get current() {
    const [name] = location.pathname.slice(this.root.pathname.length).split("/");
    const page = this.pages.includes(name) ? name : this.pages[0];
    return { page, query: Object.fromEntries(new URLSearchParams(location.search)) };
  }

  /** @param {Address} address */
  urlOf({ page, query = {} }) {
    const ending = this.folders ? "/" : "";
    const path = page === this.pages[0] ? "./" : page + ending;
    const url = new URL(path, this.root);
    url.search = new URLSearchParams(query).toString();
    return url;
  }

  /** @param {Address} address */
  go(address) {
    const url = this.urlOf(address);
    if (address.replace || url.href === location.href) history.replaceState(history.state, "", url);
    else history.pushState(null, "", url);
  }

  /** Returns the scene in the address, if any, and takes it out. Left there, Back or a reload would open it again. */
  takeLink() {
    const url = new URL(location.href);
    const link = url.searchParams.get("scene");
    url.searchParams.delete("scene");
    if (link !== null) history.replaceState(history.state, "", url);
    return link;
  }
}

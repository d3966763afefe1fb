// Messages to Python's `live` package, and its replies. The host says how they travel.

/** @import { Message, Reply } from "../types.js" */

/**
 * @typedef {object} Pending a message that has no reply yet
 * @property {Message} message
 * @property {(reply: Reply) => void} settle
 * @property {(progress: number[]) => void} [hear]
 */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;
const CONNECT_WITHIN_MS = 3000;

export class Transport {
  /**
   * The messages that have no reply yet, by id.
   * @type {Map<number, Pending>}
   */
  pending = new Map();
  /**
   * Whether replies come quickly enough to follow a gesture. It is null while connecting.
   * @type {boolean | null}
   */
  live = null;
  /**
   * These are called whenever `pending` or `live` may have changed.
   * @type {Set<() => void>}
   */
  listeners = new Set();
  /** @type {(message: Message) => void} */
  #send = () => {};
  #lastId = 0;

  /**
   * From now on send messages this way, beginning with all that have no reply yet.
   * @param {(message: Message) => void} send
   * @param {boolean | null} live
   */
  use(send, live) {
    this.#send = send;
    this.live = live;
    for (const { message } of this.pending.values()) send(message);
    this.announce();
  }

  /**
   * Send a message, and return its reply. The reply is empty if the request was given up.
   * @param {object} content
   * @param {object} [options]
   * @param {(progress: number[]) => void} [options.hear] is told how far long work has come
   * @param {AbortSignal} [options.signal] gives the request up
   * @returns {Promise<Reply>}
   */
  request(content, { hear, signal } = {}) {
    this.#lastId += 1;
    const id = this.#lastId;
    const message = { ...content, id };
    const cancel = () => {
      const wasPending = this.receive({ id });
      if (wasPending) this.#send({ id, kind: "cancel" });
    };
    signal?.addEventListener("abort", cancel, { once: true });
    return new Promise((settle) => {
      this.pending.set(id, { message, settle, hear });
      this.#send(message);
      this.announce();
    });
  }

  /**
   * Take a reply, or a report of progress. Returns whether it was waited for.
   * @param {Reply} reply
   */
  receive(reply) {
    const pending = this.pending.get(reply.id);
    if (!pending) return false;
    if (reply.progress) pending.hear?.(reply.progress);
    else {
      this.pending.delete(reply.id);
      pending.settle(reply);
      // The listeners hear after the reply has been acted on, which may send the next message.
      setTimeout(() => this.announce());
    }
    return true;
  }

  announce() {
    for (const listener of this.listeners) listener();
  }
}

/**
 * Carry the messages over a WebSocket, and connect again whenever it drops.
 * @param {Transport} transport
 * @param {URL} url
 * @param {(message: Message) => void} sendSlowly carries the messages while there is no socket
 */
export function connect(transport, url, sendSlowly, retryAfter = FIRST_RETRY_MS) {
  const socket = new WebSocket(url.href.replace(/^http/, "ws"));
  const timeout = setTimeout(() => socket.close(), CONNECT_WITHIN_MS);
  let delay = retryAfter;
  socket.onopen = () => {
    clearTimeout(timeout);
    transport.use((message) => socket.send(JSON.stringify(message)), true);
  };
  socket.onmessage = (event) => {
    delay = FIRST_RETRY_MS;
    transport.receive(JSON.parse(event.data));
  };
  socket.onclose = () => {
    clearTimeout(timeout);
    if (transport.live !== false) transport.use(sendSlowly, false);
    const nextDelay = Math.min(2 * delay, LONGEST_RETRY_MS);
    setTimeout(() => connect(transport, url, sendSlowly, nextDelay), delay);
  };
}

// Messages to Python's `live` package, and its replies. The host says how they travel.

/** @import { Message, Reply } from "../types.js" */

export class Transport {
  /** The messages that have no reply yet. @type {Map<number, { message: Message, settle: (reply: Reply) => void, hear?: (progress: number[]) => void }>} */
  pending = new Map();
  /** Whether replies come quickly enough to follow a gesture; null while connecting. @type {boolean | null} */
  live = null;
  /** @type {Set<() => void>} */
  listeners = new Set();
  /** @type {(message: Message) => void} */
  #send = () => {};
  #count = 0;

  /** From now on send this way, beginning with all that is unanswered. @param {(message: Message) => void} send @param {boolean} live */
  use(send, live) {
    [this.#send, this.live] = [send, live];
    for (const { message } of this.pending.values()) send(message);
    this.announce();
  }

  /**
   * The reply; it is empty if the request was given up.
   * @param {object} content @param {{ hear?: (progress: number[]) => void, signal?: AbortSignal }} options
   * @returns {Promise<Reply>}
   */
  request(content, { hear, signal } = {}) {
    const message = { ...content, id: ++this.#count };
    const cancel = () => this.receive({ id: message.id }) && this.#send({ id: message.id, kind: "cancel" });
    signal?.addEventListener("abort", cancel, { once: true });
    return new Promise((settle) => {
      this.pending.set(message.id, { message, settle, hear });
      this.#send(message);
      this.announce();
    });
  }

  /** Returns whether it was waited for. @param {Reply} reply */
  receive(reply) {
    const waiting = this.pending.get(reply.id);
    if (reply.progress) waiting?.hear?.(reply.progress);
    else if (waiting) {
      this.pending.delete(reply.id);
      waiting.settle(reply);
      setTimeout(() => this.announce()); // once the reply has had its consequences
    }
    return Boolean(waiting);
  }

  announce() {
    for (const listener of this.listeners) listener();
  }
}

const FIRST_WAIT = 300; // milliseconds
const LONGEST_WAIT = 5000;
const CONNECT_WITHIN = 3000;

/**
 * Carry the messages over a socket, which comes back after a drop. Meanwhile they go the slow way.
 * @param {Transport} transport @param {URL} url @param {(message: Message) => void} slowly
 */
export function connect(transport, url, slowly, wait = FIRST_WAIT) {
  const socket = new WebSocket(url.href.replace(/^http/, "ws"));
  const timer = setTimeout(() => socket.close(), CONNECT_WITHIN);
  socket.onopen = () => {
    clearTimeout(timer);
    transport.use((message) => socket.send(JSON.stringify(message)), true);
  };
  socket.onmessage = (event) => {
    wait = FIRST_WAIT;
    transport.receive(JSON.parse(event.data));
  };
  socket.onclose = () => {
    clearTimeout(timer);
    if (transport.live !== false) transport.use(slowly, false);
    setTimeout(() => connect(transport, url, slowly, Math.min(2 * wait, LONGEST_WAIT)), wait);
  };
}

// The socket to the solver: one request in flight, the newest wins, and it comes back after a drop.

/** @import { Frame } from "./types.js" */

const FIRST_WAIT = 300;
const LONGEST_WAIT = 5000;
const CONNECT_WITHIN = 3000;

/**
 * @typedef {object} Client
 * @property {() => object} request what is wanted now
 * @property {(frame: Frame) => void} onFrame
 * @property {(message: string) => void} onError
 * @property {() => void} onState called when `state`, `busy` or `progress` changes
 */

export class Solver {
  /** @type {"connecting" | "open" | "down"} */
  state = "connecting";
  busy = false;
  /** Machines done and machines in all, during a long solve. @type {number[] | null} */
  progress = null;
  #sent = "";
  #wait = FIRST_WAIT;
  #timer = 0;
  /** @type {WebSocket | null} */
  #socket = null;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    this.#connect();
  }

  /** Send the request, unless one is in flight or it is the one last sent. */
  ask() {
    if (this.busy || this.state !== "open") return;
    const request = JSON.stringify(this.client.request());
    if (request === this.#sent) return;
    this.#sent = request;
    this.busy = true;
    this.#socket?.send(request);
  }

  close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
  }

  #connect() {
    const url = new URL("../socket", import.meta.url);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#timer = setTimeout(() => socket.close(), CONNECT_WITHIN);
    socket.onopen = () => {
      clearTimeout(this.#timer);
      [this.state, this.#sent] = ["open", ""];
      this.ask();
      this.client.onState();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => {
      if (this.#socket !== socket) return;
      clearTimeout(this.#timer);
      [this.state, this.busy, this.progress] = ["down", false, null];
      this.#timer = setTimeout(() => this.#connect(), this.#wait);
      this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
      this.client.onState();
    };
  }

  /** @param {Frame & { error?: string, progress?: number[] }} reply */
  #receive(reply) {
    this.progress = reply.progress ?? null;
    if (!reply.progress) {
      [this.busy, this.#wait] = [false, FIRST_WAIT];
      this.ask(); // before painting, so that the server works while the browser does
      if (reply.error) this.client.onError(reply.error);
      else this.client.onFrame(reply);
    }
    this.client.onState();
  }
}

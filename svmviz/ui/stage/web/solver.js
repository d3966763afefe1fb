// The socket to the solver: the newest request wins, and it comes back after a drop.

/** @import { Frame, Scene } from "./types.js" */

const FIRST_WAIT = 300;
const LONGEST_WAIT = 5000;
const CONNECT_WITHIN = 3000;
// One request is in flight. While replies come within this many milliseconds a gesture may send a second, so that
// the server need not wait for the browser's painting. With slower replies that would only add lag.
const BRISK = 60;

/** @typedef {{ scene: Scene, ask: { live: boolean } }} Request */

/** What the machines are trained on, as text. @param {Request} request */
function problemOf({ scene: { view, probes, layers, focus, lines, label_positions, ...problem } }) {
  return JSON.stringify(problem);
}

/**
 * @typedef {object} Client
 * @property {() => Request} request what is wanted now
 * @property {(frame: Frame) => void} onFrame
 * @property {(message: string) => void} onError
 * @property {() => void} onState called when `state`, `busy` or `progress` changes
 */

export class Solver {
  /** @type {"connecting" | "open" | "down"} */
  state = "connecting";
  /** Machines done and machines in all, during a long solve. @type {number[] | null} */
  progress = null;
  #sent = "";
  /** When each request in flight left. @type {number[]} */
  #left = [];
  #brisk = false;
  #wait = FIRST_WAIT;
  #timer = 0;
  /** @type {WebSocket | null} */
  #socket = null;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    this.#connect();
  }

  get busy() {
    return this.#left.length > 0;
  }

  /** Send the request, unless it must wait or is the one last sent. */
  ask() {
    if (this.progress) this.#leaveIfOutdated();
    if (this.state !== "open" || this.#left.length > (this.#brisk ? 1 : 0)) return;
    const wanted = this.client.request();
    const request = JSON.stringify(wanted);
    if (request === this.#sent || (this.busy && !wanted.ask.live)) return;
    this.#sent = request;
    this.#left.push(performance.now());
    this.#socket?.send(request);
  }

  /** A long solve ends when its socket closes. In a gesture it may finish, or no picture would ever come. */
  #leaveIfOutdated() {
    const wanted = this.client.request();
    if (wanted.ask.live || problemOf(wanted) === problemOf(JSON.parse(this.#sent))) return;
    this.close();
    [this.state, this.progress] = ["connecting", null];
    this.#connect();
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
      [this.state, this.#left, this.#sent] = ["open", [], ""];
      this.ask();
      this.client.onState();
    };
    socket.onmessage = (event) => this.#socket === socket && this.#receive(JSON.parse(event.data));
    socket.onclose = () => {
      if (this.#socket !== socket) return;
      clearTimeout(this.#timer);
      [this.state, this.#left, this.progress] = ["down", [], null];
      this.#timer = setTimeout(() => this.#connect(), this.#wait);
      this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
      this.client.onState();
    };
  }

  /** @param {Frame & { error?: string, progress?: number[] }} reply */
  #receive(reply) {
    this.progress = reply.progress ?? null;
    this.#brisk = !reply.progress && performance.now() - (this.#left.shift() ?? 0) < BRISK;
    this.#wait = FIRST_WAIT;
    this.ask(); // before painting, so that the server works while the browser does
    if (reply.error) this.client.onError(reply.error);
    else if (!reply.progress) this.client.onFrame(reply);
    this.client.onState();
  }
}

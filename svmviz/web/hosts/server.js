// The way to the installed app's server: its socket, and plain HTTP while the socket is closed.

/** @import { Message } from "../types.js" */
/** @import { Transport } from "../net/transport.js" */
import { connect } from "../net/transport.js";

/**
 * Connect the transport to the server at `root`: by a WebSocket, or by HTTP while there is none.
 * @param {Transport} transport
 * @param {URL} root the address of the first page
 */
export function connectToServer(transport, root) {
  /** @type {Map<number, AbortController>} */
  const requests = new Map();

  /**
   * If the server does not answer, the message waits for the socket to come back.
   * @param {Message} message
   */
  async function post(message) {
    if (message.kind === "cancel") return requests.get(message.id)?.abort();
    const abort = new AbortController();
    requests.set(message.id, abort);
    const options = { method: "POST", body: JSON.stringify(message), signal: abort.signal };
    const reply = await fetch(new URL("_svmviz/ask", root), options)
      .then((response) => response.json())
      .catch(() => null);
    requests.delete(message.id);
    if (reply) transport.receive({ ...reply, id: message.id });
  }

  connect(transport, new URL("_svmviz/socket", root), post);
}

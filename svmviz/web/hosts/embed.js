// Starts the app's page /embed, over the app's socket. See svmviz/ui/embed.py.

import { connect, Transport } from "../net/transport.js";
import { Embed } from "./embed_page.js";

const root = new URL(".", location.href);
const transport = new Transport();
connect(transport, new URL("_svmviz/socket", root), () => {});
new Embed(JSON.parse(document.querySelector("#page-data")?.textContent ?? ""), transport, root);

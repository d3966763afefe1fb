// Downloads the files that the solver needs, and counts their bytes for the progress bar.

/**
 * One file of the site. `size` is its length on the host. A file whose URL ends in .bin is compressed with gzip.
 * @typedef {{ url: string, size: number }} Download
 */

/** A file did not arrive whole. */
export class DownloadError extends Error {}

/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", wasm: "application/wasm" };
// A browser opens only six connections to a host without HTTP/2. Some must stay free for the page's own requests.
const MOST_AT_ONCE = 4;

export class Downloads {
  /** @type {Map<string, Promise<Blob>>} */
  #started = new Map();
  /** @type {string[]} */
  #addresses = [];
  /**
   * Calling one of these starts a download that waits for its turn.
   * @type {(() => void)[]}
   */
  #waiting = [];
  #running = 0;
  #received = 0;
  #expected = 0;
  #percent = -1;
  #files;
  #report;

  /**
   * @param {Record<string, Download>} files by name
   * @param {(received: number, expected: number) => void} report hears the counts of bytes as they change
   */
  constructor(files, report) {
    this.#files = files;
    this.#report = report;
  }

  /**
   * Return a file's contents, without compression. It is downloaded once; after a failure it is tried again.
   * @param {string} name
   */
  blob(name) {
    let download = this.#started.get(name);
    if (!download) {
      download = this.#download(name);
      download.catch(() => this.#started.delete(name));
      this.#started.set(name, download);
    }
    return download;
  }

  /**
   * Return a URL for a file's contents. It has the right media type, whatever the host said.
   * @param {string} name
   */
  async address(name) {
    const address = URL.createObjectURL(await this.blob(name));
    this.#addresses.push(address);
    return address;
  }

  /** Free the memory of all that has been downloaded so far. */
  release() {
    for (const address of this.#addresses.splice(0)) URL.revokeObjectURL(address);
    this.#started.clear();
  }

  /** Wait until fewer than MOST_AT_ONCE downloads are running. */
  async #takeTurn() {
    while (this.#running >= MOST_AT_ONCE) await new Promise((start) => this.#waiting.push(() => start(null)));
    this.#running += 1;
  }

  #endTurn() {
    this.#running -= 1;
    this.#waiting.shift()?.();
  }

  /** The page redraws its bar for each report, so only whole per cents are reported. */
  #reportSometimes() {
    const percent = Math.floor((100 * this.#received) / this.#expected);
    if (percent !== this.#percent) this.#report(this.#received, this.#expected);
    this.#percent = percent;
  }

  /**
   * Return one file as a Blob, unpacked if it is compressed, and report its progress. A short file is an error.
   * @param {string} name
   */
  async #download(name) {
    const { url, size } = this.#files[name];
    let received = 0;
    const counter = new TransformStream({
      transform: (chunk, output) => {
        received += chunk.byteLength;
        this.#received += chunk.byteLength;
        this.#reportSometimes();
        output.enqueue(chunk);
      },
    });
    this.#expected += size;
    await this.#takeTurn();
    try {
      const response = await fetch(url);
      if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
      let stream = response.body.pipeThrough(counter);
      if (url.endsWith(".bin")) stream = stream.pipeThrough(new DecompressionStream("gzip"));
      const contents = await new Response(stream).arrayBuffer();
      if (received !== size) throw new Error(`${received} bytes in place of ${size}`);
      return new Blob([contents], { type: TYPES[name.split(".").at(-1) ?? ""] });
    } catch (error) {
      this.#expected -= size;
      this.#received -= received;
      throw new DownloadError(`${name}: ${error}`);
    } finally {
      this.#endTurn();
    }
  }
}

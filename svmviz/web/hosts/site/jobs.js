// Decides which message the site's one worker answers next.
//
// Messages are answered in the order of asking. But long work makes way for a newer message, and starts again when
// the worker has nothing else to do. So a slow chart never holds up a gesture.

/** @import { Reply } from "../../types.js" */

/**
 * A message that has no reply yet.
 * @typedef {object} Job
 * @property {any} message
 * @property {"waiting" | "sent" | "downloading"} state "sent" means that the worker has it
 * @property {string | null} ticket the worker stops the job once this is revoked; see worker.js
 * @property {boolean} slow it has reported progress since it was last sent
 * @property {boolean} madeWay it was stopped for another job, so it stops no job itself
 * @property {boolean} cancelled nobody wants its reply any more
 * @property {number} crashes how many workers have died while they had it
 */

const QUIET = 200; // milliseconds without work, after which long work starts again

export class Jobs {
  /**
   * In the order of asking.
   * @type {Map<number, Job>}
   */
  #jobs = new Map();
  /**
   * Tickets that were never revoked, to use again.
   * @type {string[]}
   */
  #spareTickets = [];
  /** @type {((job: object) => void) | null} */
  #post = null;
  #timer = 0;
  #deliver;

  /** @param {(reply: Reply) => void} deliver hands a reply, or a report of progress, to whoever asked */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /** Whether the worker still has a job that was cancelled. */
  get hasCancelled() {
    return [...this.#jobs.values()].some((job) => job.cancelled);
  }

  /**
   * A worker is ready: give it all that is unanswered.
   * @param {(job: object) => void} post
   */
  connect(post) {
    this.#post = post;
    for (const job of [...this.#jobs.values()]) this.#send(job);
  }

  /**
   * The worker has gone. Its jobs wait for the next one.
   * @param {string | null} crashError if it crashed, the reply to a message that has now killed two workers
   */
  disconnect(crashError) {
    this.#post = null;
    const running = this.#sent()[0];
    if (running && crashError && ++running.crashes >= 2) this.fail(running.message.id, crashError);
    for (const [id, job] of this.#jobs) {
      this.#revoke(job);
      job.state = "waiting";
      if (job.cancelled) this.#jobs.delete(id);
    }
  }

  /**
   * Send a message to the worker, and interrupt any long work that is ahead of it.
   * @param {any} message
   */
  add(message) {
    if (this.#jobs.has(message.id)) return;
    /** @type {Job} */
    const job = { message, state: "waiting", ticket: null, slow: false, madeWay: false, cancelled: false, crashes: 0 };
    this.#jobs.set(message.id, job);
    this.#send(job);
    this.#makeWay();
  }

  /**
   * Give up the message with this id. If the worker has it already, the worker is told to stop.
   * @param {number} id
   */
  cancel(id) {
    const job = this.#jobs.get(id);
    if (job?.state === "sent") {
      job.cancelled = true;
      this.#revoke(job);
    } else {
      this.#jobs.delete(id);
    }
  }

  /**
   * Pass on a job's progress. From now on the job counts as long work, which newer jobs may interrupt.
   * @param {number} id
   * @param {number[]} progress parts done, and parts in all
   */
  progressed(id, progress) {
    const job = this.#jobs.get(id);
    if (!job) return;
    job.slow = true;
    // A job that has made way is kept waiting by this one, so it shows this progress.
    for (const other of this.#jobs.values()) {
      if (other === job || other.madeWay) this.#deliver({ id: other.message.id, progress });
    }
    this.#makeWay();
  }

  /** @param {Reply} reply */
  answered(reply) {
    const ticket = this.#jobs.get(reply.id)?.ticket;
    if (ticket) this.#spareTickets.push(ticket);
    this.#jobs.delete(reply.id);
    this.#deliver(reply);
    this.#resumeSoon();
  }

  /**
   * @param {number} id
   * @param {string} error
   */
  fail(id, error) {
    this.answered({ id, error });
  }

  /**
   * The worker has put a job down unfinished.
   * @param {number} id
   * @param {boolean} downloading whether it waits for a file; if so, `downloaded` or `fail` follows
   */
  stopped(id, downloading) {
    const job = this.#jobs.get(id);
    if (!job) return;
    this.#revoke(job);
    job.state = downloading ? "downloading" : "waiting";
    if (job.cancelled) this.#jobs.delete(id);
    // Its progress lets the stage know that it may cancel this job, and need not wait for it.
    else if (downloading) this.#deliver({ id, progress: [0, 1] });
    this.#resumeSoon();
  }

  /** @param {number} id */
  downloaded(id) {
    const job = this.#jobs.get(id);
    if (job?.state === "downloading") this.#send(job);
  }

  /**
   * Hand a job to the worker, with a ticket. Revoking the ticket tells the worker to stop.
   * @param {Job} job
   */
  #send(job) {
    if (!this.#post) return;
    job.state = "sent";
    job.slow = false;
    job.ticket = this.#spareTickets.pop() ?? URL.createObjectURL(new Blob([]));
    // The map keeps the order in which the worker will take its jobs.
    this.#jobs.delete(job.message.id);
    this.#jobs.set(job.message.id, job);
    this.#post({ kind: "job", id: job.message.id, text: JSON.stringify(job.message), ticket: job.ticket });
  }

  /** Stop the running job if it is slow and a newer one waits behind it. */
  #makeWay() {
    const [running, ...behind] = this.#sent();
    // During a gesture a slow frame may finish, or no picture would ever come.
    if (!running?.slow || running.message.display?.live) return;
    if (behind.some((job) => !job.madeWay && !job.cancelled)) {
      running.madeWay = true;
      this.#revoke(running);
    }
  }

  /** Send an interrupted job again once the worker has been idle for a moment. A picture goes first. */
  #resumeSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const waiting = [...this.#jobs.values()].filter((job) => job.state === "waiting");
      const next = waiting.find((job) => job.message.kind === "frame") ?? waiting[0];
      if (next && this.#sent().length === 0) this.#send(next);
    }, QUIET);
  }

  #sent() {
    return [...this.#jobs.values()].filter((job) => job.state === "sent");
  }

  /** @param {Job} job */
  #revoke(job) {
    if (job.ticket) URL.revokeObjectURL(job.ticket);
    job.ticket = null;
  }
}

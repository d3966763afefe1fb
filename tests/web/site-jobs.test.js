import assert from "node:assert/strict";
import { resolveObjectURL } from "node:buffer";
import { test } from "node:test";
import { Jobs } from "../../svmviz/web/hosts/site/jobs.js";

/** Jobs with a worker that only notes what it is sent. */
function connected(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const delivered = [];
  const posted = [];
  const jobs = new Jobs((reply) => delivered.push(reply));
  jobs.connect((job) => posted.push(job));
  return { jobs, delivered, posted, ids: () => posted.map((job) => job.id) };
}

const isStopped = (job) => resolveObjectURL(job.ticket) === undefined;

test("messages that come before the worker is ready reach it in order", () => {
  const posted = [];
  const jobs = new Jobs(() => {});
  for (const id of [1, 2, 3]) jobs.add({ id, kind: "edit" });
  jobs.cancel(2);
  jobs.connect((job) => posted.push(job.id));
  assert.deepEqual(posted, [1, 3]);
});

test("slow work makes way for a newer message, and starts again after it", (context) => {
  const { jobs, posted, ids } = connected(context);
  jobs.add({ id: 1, kind: "controls" });
  jobs.add({ id: 2, kind: "frame" });
  assert.equal(isStopped(posted[0]), false);
  jobs.progressed(1, [1, 9]);
  assert.deepEqual(posted.map(isStopped), [true, false]);
  jobs.stopped(1, false);
  context.mock.timers.tick(1000);
  assert.deepEqual(ids(), [1, 2]);
  jobs.answered({ id: 2 });
  context.mock.timers.tick(1000);
  assert.deepEqual(ids(), [1, 2, 1]);
  assert.equal(isStopped(posted[2]), false);
});

test("two slow jobs do not stop each other for ever", (context) => {
  const { jobs, posted, delivered } = connected(context);
  jobs.add({ id: 1, kind: "frame" });
  jobs.add({ id: 2, kind: "controls" });
  jobs.progressed(1, [0, 3]);
  jobs.stopped(1, false);
  jobs.progressed(2, [2, 3]);
  assert.equal(isStopped(posted[1]), false);
  assert.deepEqual(delivered.at(-2), { id: 1, progress: [2, 3] });
});

test("a slow frame in a gesture may finish", (context) => {
  const { jobs, posted } = connected(context);
  jobs.add({ id: 1, kind: "frame", display: { live: true } });
  jobs.progressed(1, [0, 3]);
  jobs.add({ id: 2, kind: "controls" });
  assert.equal(isStopped(posted[0]), false);
});

test("a cancelled job is stopped, and never sent again", (context) => {
  const { jobs, posted, ids } = connected(context);
  jobs.add({ id: 1, kind: "frame" });
  jobs.cancel(1);
  assert.deepEqual([isStopped(posted[0]), jobs.hasCancelled], [true, true]);
  jobs.stopped(1, false);
  context.mock.timers.tick(1000);
  assert.deepEqual([ids(), jobs.hasCancelled], [[1], false]);
});

test("a message that has killed two workers is refused, and the others are kept", (context) => {
  const { jobs, posted, delivered, ids } = connected(context);
  jobs.add({ id: 1, kind: "frame" });
  jobs.add({ id: 2, kind: "edit" });
  for (let crash = 0; crash < 2; crash++) {
    jobs.disconnect("too much");
    jobs.connect((job) => posted.push(job));
  }
  assert.deepEqual(ids(), [1, 2, 1, 2, 2]);
  assert.deepEqual(delivered, [{ id: 1, error: "too much" }]);
});

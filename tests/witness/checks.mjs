// A device's checks against a house that leaves no signed contradiction. test_checks.py runs it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { stakes } from "../../webapp/static/chinchiro/draws.js";
import { firstOutOfPlace, lacksReveal } from "../../webapp/static/verify/entries.js";
import { read } from "../../webapp/static/verify/reading.js";
import { checkEnded } from "../../webapp/static/witness/checking.js";
import { openNotebook } from "../../webapp/static/witness/notebook.js";
import { createWitness } from "../../webapp/static/witness/witness.js";

const { events } = read(readFileSync(new URL("../../replays/samples/chinchiro-pledged.jsonl", import.meta.url)));
const CLOSE = events.findIndex(({ type }) => type === "close");

test("nothing can be added once the reveals are in", () => {
  assert.equal(firstOutOfPlace(events, stakes), -1);
  const seats = { cut: 0, entropy: 0, pledge: 2, sit: 2, bet: 0, withdraw: 0, bank: 1, lock: undefined };
  for (const [type, seat] of [...Object.entries(seats), ["reveal", 0], ["reveal", 2], ["reveal", "1"]])
    assert.equal(firstOutOfPlace(events.toSpliced(CLOSE, 0, { type, seat }), stakes), CLOSE, type);
  assert.equal(firstOutOfPlace(events.with(0, { ...events[0], format: 1 }), stakes), 2);
});

test("a missing reveal is seen without its line", () => {
  assert.ok(lacksReveal(events.filter(({ type }) => type !== "unrevealed")));
  assert.ok(!lacksReveal(events.toSpliced(CLOSE, 0, { type: "reveal", seat: 1 })));
});

/** A device that has seen these hands run, in this order. It gives the first one's outcome after each wait. */
async function outcomes(context, seen, fate) {
  const stored = new Map();
  const notebook = openNotebook({
    recall: (name, fallback) => structuredClone(stored.get(name)) ?? fallback,
    remember: (name, value) => stored.set(name, value),
    forget: (name) => stored.delete(name),
  });
  const witness = createWitness({ notebook, now: Date.now, onEnded() {} });
  for (const id of seen)
    witness.follow({ id: "table", room: {}, hand: { id, seat: 0 }, acknowledgements: [] });
  context.mock.method(globalThis, "fetch", async () => new Response("", { status: 500 }));
  const found = [];
  let now = Date.now();
  context.mock.method(Date, "now", () => now);
  for (const minutes of [60, 9, 2]) {
    now += minutes * 60_000;
    await checkEnded(notebook, async () => fate);
    found.push(notebook.notesOf(seen[0]).outcome?.reason);
  }
  return found;
}

for (const [name, seen, fate, reason] of [
  ["a record that never comes is a warning", ["a", "b"], { state: "sealed", link: "link" }, "withheld"],
  ["so is a loss that isn't signed", ["a", "b"], { state: "missing" }, "withheld"],
  ["a hand that its table has left behind is an alarm", ["a", "b"], { state: "running" }, "dropped"],
  ["a long hand is none, though a tab woke to the one before", ["b", "a", "b"], { state: "running" }],
])
  test(name, async (context) =>
    assert.deepEqual(await outcomes(context, seen, fate), [undefined, undefined, reason]),
  );

test("a seat that is denied afterwards is a warning, though nothing was signed", async (context) =>
  assert.equal((await outcomes(context, ["a"], { state: "not_yours" }))[0], "not_yours"));

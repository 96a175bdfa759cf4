// Plays as careless people do, through the Mini App's own socket, witness and checks. honest.py runs it.
// It prints a line of JSON for each hand that a device has checked, and stops when it has played enough.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const { origins, parties, wanted } = JSON.parse(readFileSync(0, "utf8"));
const pick = (items) => items[Math.floor(Math.random() * items.length)];
const chance = (one) => Math.random() * one < 1;

const realFetch = fetch;
Object.assign(globalThis, {
  fetch: (path, options) => realFetch(pick(origins) + path, options),
  location: {
    get origin() {
      return pick(origins);
    },
  },
  document: Object.assign(new EventTarget(), { hidden: false }),
  addEventListener() {},
});
const page = (path) => import(`../../webapp/static/${path}.js`);
const { openSocket } = await page("app/socket");
const { request } = await page("core/api");
const { loadPart } = await page("core/games");
const { checkEnded } = await page("witness/checking");
const { openNotebook } = await page("witness/notebook");
const { createWitness } = await page("witness/witness");
const { follow } = await page("zhuoji/table/events");

const played = { chinchiro: new Set(), zhuoji: new Set() };
const isDone = (game) => played[game].size >= wanted[game];
const report = (line) => console.log(JSON.stringify(line));

function openDevice(token) {
  const stored = new Map();
  const notebook = openNotebook({
    recall: (name, fallback) => (stored.has(name) ? JSON.parse(stored.get(name)) : fallback),
    // The long list only serves later checks, and writing it would be most of this run's work.
    remember: (name, value) => name === "kept" || stored.set(name, JSON.stringify(value)),
    forget: (name) => stored.delete(name),
  });
  const { conclude } = notebook;
  notebook.conclude = (notes, outcome) => {
    conclude(notes, outcome);
    const { hand, game, sent, sights } = notes;
    if (outcome.status !== "cancelled") played[game].add(hand);
    const refused = sent.filter(({ refused }) => refused).length;
    report({ hand, game, ...outcome, refused, sights: sights.length });
  };
  const call = (path, body) => request(path, { body, token });
  let checking = Promise.resolve();
  const check = (running) => (checking = checking.then(() => checkEnded(notebook, call, running)));
  return { token, notebook, call, check };
}

/** The commands that a person gives on seeing a table, each with the question that it answers. */
const WANTS = {
  chinchiro({ hand }) {
    const own = hand?.view.seats[hand.seat];
    if (hand?.entry_open && !hand.lock && !own?.bet) return ["bet", { type: "bet", chips: pick([5, 10, 20]) }];
    return own?.bet && !own.rolled ? ["roll", { type: "roll" }] : null;
  },
  zhuoji({ status, match, hand, host }, people) {
    if (status === "lobby" && match.seat === null) return ["join", { type: "join" }];
    if (status === "lobby")
      return host && match.seats.filter(Boolean).length >= people ? ["fill", { type: "fill" }] : null;
    if (hand?.entry_open) return ["ready", { type: "ready" }];
    const { moves = [], prompt } = hand?.view ?? {};
    const move = moves.find(({ type }) => ["win", "kong", "pong"].includes(type)) ?? pick(moves);
    return move && [prompt, { type: "move", move }];
  },
};

/** One life of the page: until the table ends, or the person reloads. Says whether the table goes on. */
async function visit(device, id, { game, tokens }) {
  const [leaving, part] = [new AbortController(), await loadPart(game, "witness")];
  const answered = new Set();
  let table;
  return new Promise((resolve) => {
    const leave = (goesOn) => {
      leaving.abort();
      resolve(goesOn);
    };
    const listeners = { onUpdate, onTalk() {}, onConnection() {}, onDenied: () => leave(false) };
    const send = openSocket({ token: device.token, table: id }, listeners, leaving.signal);
    const witness = createWitness({ send, notebook: device.notebook, now: Date.now, onEnded: device.check });

    function onUpdate(message) {
      if (message.type === "table") witness.follow((table = message));
      else if (game === "zhuoji" && table.hand?.id === message.hand)
        table = { ...table, hand: { ...table.hand, view: follow(table.hand.view, message).view } };
      witness.look(table, part);
      if (isDone(game) && (!table.hand || (table.hand.entry_open && !table.hand.lock))) return leave(false);
      if (["finished", "closed"].includes(table.status)) return leave(false);
      act();
      if (chance(game === "zhuoji" ? 400 : 150)) {
        report({ reload: true });
        leave(true);
      }
    }

    async function act() {
      const [question, command] = WANTS[game](table, tokens.length) ?? [];
      const [hand, prompt] = [table.hand?.id, table.hand?.view.prompt];
      if (!command || answered.has(`${hand} ${question}`)) return;
      answered.add(`${hand} ${question}`);
      // Nobody plays faster than a phone checks, which would push unchecked hands out of its notebook.
      if (device.notebook.hands("unchecked").length > 3) await device.check(hand);
      if (chance(200)) await sleep(1500);
      const taps = chance(20) ? 2 : 1;
      for (let tap = 0; tap < taps; tap++) witness.send({ hand, prompt, command });
    }
  });
}

async function play(party) {
  const devices = party.tokens.map(openDevice);
  while (!isDone(party.game)) {
    const opened = await devices[0].call(`/api/rooms/${party.room}/tables`, { game: party.game }).catch((error) => void (error.refusal && console.error(error.refusal)));
    if (!opened) await sleep(200);
    else
      await Promise.all(
        devices.map(async (device) => {
          while (await visit(device, opened.table, party));
        }),
      );
  }
  // As when the app is next opened. Only a hand that never got under way may be left.
  for (const { notebook, check } of devices) {
    const isBehind = () => notebook.all("unchecked").some(({ passed }) => passed);
    do await check();
    while (isBehind() && (await sleep(200, true)));
  }
}

await Promise.all(parties.map(play));
process.stdout.write("", () => process.exit());

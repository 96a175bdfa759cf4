// Four sockets to a table: `crowd.cjs PORT TABLES GAP`, the gap between a table's moves in seconds.
// Each line on stdin is answered with the delays since the last, from a move until all four have it.
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const SEATS = 4;
const [port, tables, gap] = process.argv.slice(2).map(Number);
let delays = [];

function play(match) {
  let waitingFor = SEATS;
  let sentAt = 0;
  let due = 0;

  function heard(stateID) {
    if (--waitingFor > 0) return;
    const now = performance.now();
    if (sentAt) delays.push((now - sentAt) / 1000);
    due = Math.max(due + gap * 1000 * (0.5 + Math.random()), now);
    if (due > now) setTimeout(move, due - now, stateID);
    else move(stateID);
  }

  function move(stateID) {
    const playerID = String(stateID % SEATS);
    const action = { type: "MAKE_MOVE", payload: { type: "drawAndDiscard", args: [], playerID } };
    waitingFor = SEATS;
    sentAt = performance.now();
    sockets[Number(playerID)].emit("update", action, stateID, match, playerID);
  }

  const sockets = Array.from({ length: SEATS }, (_, seat) => {
    const socket = io(`http://127.0.0.1:${port}/tiles`, { transports: ["websocket"], forceNew: true });
    socket.on("connect", () => socket.emit("sync", match, String(seat), undefined, SEATS));
    socket.on("sync", (_, { state }) => heard(state._stateID));
    socket.on("update", (_, state) => heard(state._stateID));
    socket.on("patch", (_, _before, stateID) => heard(stateID));
    return socket;
  });
}

for (let table = 0; table < tables; table++) play(`table-${table}`);
createInterface({ input: process.stdin })
  .on("line", () => {
    console.log(JSON.stringify(delays));
    delays = [];
  })
  .on("close", () => process.exit());

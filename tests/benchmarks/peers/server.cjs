// boardgame.io with a hand of tiles: `server.cjs PORT [memory|patches|FOLDER]`.
// A move draws from the wall and discards, and each seat is sent a view that hides the wall and the other hands.
// It has no claims and no scoring. `patches` sends what changed instead, and a folder is for its file store.
const { FlatFile, Server } = require("boardgame.io/server");

const SEATS = 4;
const KINDS = 27;
const COPIES = 4;
const HAND_SIZE = 13;
const [port, mode] = process.argv.slice(2);

function dealt(random) {
  const wall = random.Shuffle([...Array(KINDS * COPIES).keys()].map((tile) => Math.floor(tile / COPIES)));
  const seats = [];
  while (seats.length < SEATS) seats.push({ hand: wall.splice(0, HAND_SIZE), river: [], melds: [] });
  return { wall, seats };
}

function drawAndDiscard({ G, playerID, random }) {
  const { hand, river } = G.seats[playerID];
  hand.push(G.wall.shift());
  river.push(hand.shift());
  if (G.wall.length === 0) Object.assign(G, dealt(random));
}

function playerView({ G, playerID }) {
  const hidden = (seat) => ({ ...seat, hand: seat.hand.length });
  const seats = G.seats.map((seat, number) => (number === Number(playerID) ? seat : hidden(seat)));
  return { wall: G.wall.length, seats };
}

const tiles = {
  name: "tiles",
  setup: ({ random }) => dealt(random),
  moves: { drawAndDiscard },
  playerView,
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  deltaState: mode === "patches",
};

async function serve() {
  const db = ["memory", "patches"].includes(mode) ? undefined : new FlatFile({ dir: mode });
  await db?.connect();
  const { app } = Server({ games: [tiles], origins: [], db });
  // Its own `run()` would listen on every interface.
  app.listen(Number(port), "127.0.0.1", () => console.log("listening"));
}

serve();

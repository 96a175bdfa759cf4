// boardgame.io with a trivial game, in memory: `server.cjs PORT`.
const { Server } = require("boardgame.io/server");

const game = {
  name: "count",
  setup: () => ({ count: 0 }),
  moves: {
    add: ({ G }) => {
      G.count += 1;
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
};

// Its own `run()` would listen on every interface.
Server({ games: [game], origins: [] }).app.listen(Number(process.argv[2]), "127.0.0.1", () =>
  console.log("listening"),
);

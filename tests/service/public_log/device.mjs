// A device's part: takes one call of verify/public-log.js on each line, and prints its answer.
import { createInterface } from "node:readline";
import * as log from "../../../webapp/static/verify/public-log.js";
import { read } from "../../../webapp/static/verify/reading.js";

const get = fetch;
globalThis.fetch = (path, options) => get(process.argv[2] + path, options);

for await (const line of createInterface({ input: process.stdin })) {
  const { call, record } = JSON.parse(line);
  console.log(JSON.stringify(await log[call](record ? read(new TextEncoder().encode(record)) : undefined)));
}

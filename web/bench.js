// Prints the nanoseconds that the built player takes for a frame of a bank's song `main`. scripts/bench runs it.

import { readFileSync } from "node:fs";

const RATE_HZ = 48_000;
/** What a browser asks for at once. */
const BUFFER_FRAMES = 128;
const FRAME_BYTES = 2 * Float32Array.BYTES_PER_ELEMENT;
const SECONDS = 41;

const [playerPath, bankPath] = process.argv.slice(2);
const { exports: player } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(playerPath)));

function copyIn(bytes) {
  const address = player.keyon_allocate(bytes.length);
  new Uint8Array(player.memory.buffer).set(bytes, address);
  return address;
}

const bank = readFileSync(bankPath);
const engine = player.keyon_open(copyIn(bank), bank.length, RATE_HZ);
if (player.keyon_play_song(engine, copyIn(Buffer.from("main\0"))) < 0) throw new Error("the song does not play");
const output = player.keyon_allocate(FRAME_BYTES * BUFFER_FRAMES);

const milliseconds = [];
for (let second = 0; second < SECONDS; second++) {
  const start = performance.now();
  for (let frame = 0; frame < RATE_HZ; frame += BUFFER_FRAMES) player.keyon_render(engine, output, BUFFER_FRAMES);
  milliseconds.push(performance.now() - start);
}
milliseconds.sort((a, b) => a - b);
console.log(String((1e6 * milliseconds[Math.floor(SECONDS / 2)]) / RATE_HZ));

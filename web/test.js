// Runs the player that scripts/web has built, in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const SITE = "../target/site";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const keyon = (...words) => execFileSync("../target/debug/keyon", words, { stdio: "pipe" });

const server = createServer((request, response) => {
  const name = basename(request.url) || "index.html";
  response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(readFileSync(name.startsWith("test.") ? `../target/${name}` : `${SITE}/${name}`));
}).listen(0, "127.0.0.1");
const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${server.address().port}/`);
after(() => Promise.all([browser.close(), server.close()]));

test("the player is under 100 KiB gzipped", (t) => {
  const sizes = ["keyon.wasm", "keyon.js", "keyon-worklet.js"].map((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length);
  t.diagnostic(`${sizes.join(" + ")} bytes`);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 100 * 1024);
});

test("the page plays a song, and goes to a section", async () => {
  await page.getByRole("button", { name: "invaders", exact: true }).click();
  await page.getByText("section calm at beat 0").waitFor();
  await page.getByRole("button", { name: "danger" }).click();
  await page.getByText(/(section danger|cue \S+) at beat [1-9]/).waitFor();
});

for (const [file, option, name, rate] of [
  ["songs/first-light.keyon", "--song", "main", 48000],
  ["songs/arcade-pack.keyon", "--sound", "explosion-big", 44100],
  ["tests/data/vgs/06-loop-intro.mml", "--song", "06-loop-intro", 48000],
]) {
  test(`${file} has the very samples of an export`, async () => {
    keyon("export", `../${file}`, "-o", "../target/test.kob");
    keyon("export", `../${file}`, option, name, "--rate", `${rate}`, "--bits", "32", "--seconds", "12", "-o", "../target/test.wav");
    const [different, loudest] = await page.evaluate(async ([isSong, name, rate]) => {
      const { Keyon } = await import("./keyon.js");
      const load = async (file) => (await fetch(file, { cache: "no-store" })).arrayBuffer();
      const context = new OfflineAudioContext(2, 12 * rate, rate);
      const player = await Keyon.open(context, await load("test.kob"));
      player.node.connect(context.destination);
      await (isSong ? player.playSong(name) : player.playSound(name));
      const heard = await context.startRendering();
      const sides = [heard.getChannelData(0), heard.getChannelData(1)];
      const exported = new Float32Array((await load("test.wav")).slice(-8 * heard.length));
      return [exported.filter((sample, index) => sample !== sides[index % 2][index >> 1]).length, exported.reduce((a, b) => Math.max(a, b))];
    }, [option === "--song", name, rate]);
    assert.equal(different, 0);
    assert.ok(loudest > 0.1);
  });
}

test("calls give their results, and errors their causes", async () => {
  const outcomes = await page.evaluate(async () => {
    const { Keyon } = await import("./keyon.js");
    const context = new OfflineAudioContext(2, 48000, 48000);
    const player = await Keyon.open(context, await (await fetch("bank.kob")).arrayBuffer());
    const why = (promise) => promise.catch((error) => error.message);
    await player.playSong("invaders");
    const play = await player.playSound("shot", { pan: -1 });
    const early = [await player.isSoundPlaying(play), await why(player.playSong("曲")), await why(player.replaceBank(new ArrayBuffer(9)))];
    player.node.connect(context.destination);
    await context.startRendering();
    return [...early, await why(player.stopSound(play)), Math.round(10 * (await player.songPosition()).seconds), await why(Keyon.open(new OfflineAudioContext(2, 1, 48000), new ArrayBuffer(0)))];
  });
  assert.deepEqual(outcomes, [true, "there is no song named `曲`", "it is not a Keyon bank", "that play of a sound is over", 10, "it is not a Keyon bank"]);
});

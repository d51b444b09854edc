// Runs the player that scripts/web has built, in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, openSite, runKeyon } from "./test-site.js";

/** The files that are served beside the site's. */
const TEST_FILES = {
  "test.kob": "../target/test.kob",
  "test.wav": "../target/test.wav",
  "test-helpers.js": "test-helpers.js",
};
const TRAP_MESSAGE = "the player has failed: RuntimeError: unreachable";

const { browser, address } = await openSite(TEST_FILES);
const page = await browser.newPage();
await page.goto(address);
/** A function that `helpers.evaluate` runs in the page is given the exports of test-helpers.js. */
const helpers = await page.evaluateHandle(() => import("./test-helpers.js"));

test("the player is under 160 KiB gzipped", (t) => {
  const files = ["keyon.wasm", "keyon.js", "keyon-worklet.js"];
  const sizes = files.map((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${sizes.join(" + ")} = ${total} bytes`);
  assert.ok(total < 160 * 1024);
});

test("the page plays a song, and goes to a section", async () => {
  await page.getByRole("button", { name: "invaders", exact: true }).click();
  await page.getByText("section calm at beat 0").waitFor();
  await page.getByRole("button", { name: "danger" }).click();
  await page.getByText(/(section danger|cue \S+) at beat [1-9]/).waitFor();
});

/** Runs in the page. Plays from test.kob, and compares what is heard with test.wav. */
async function compareWithExport({ load, openPlayer }, { kind, name, rate, seconds, position }) {
  const context = new OfflineAudioContext(2, seconds * rate, rate);
  const player = await openPlayer(context, "test.kob", { spatial: Boolean(position) });
  if (position) await player.playSoundAt(name, { position });
  else await (kind === "song" ? player.playSong(name) : player.playSound(name));
  const heard = await context.startRendering();
  const channels = [heard.getChannelData(0), heard.getChannelData(1)];

  const wav = await load("test.wav");
  const sampleBytes = 2 * heard.length * Float32Array.BYTES_PER_ELEMENT;
  const exported = new Float32Array(wav.slice(-sampleBytes));
  const different = exported.filter((sample, index) => sample !== channels[index % 2][Math.floor(index / 2)]);
  return { differences: different.length, peak: exported.reduce((peak, sample) => Math.max(peak, sample)) };
}

for (const { file, kind, name, rate } of [
  { file: "songs/first-light.keyon", kind: "song", name: "main", rate: 48000 },
  { file: "songs/neon-causeway.keyon", kind: "song", name: "main", rate: 48000 },
  { file: "tests/data/chip-voices.keyon", kind: "song", name: "main", rate: 44100 },
  { file: "songs/arcade-pack.keyon", kind: "sound", name: "explosion-big", rate: 44100 },
  { file: "tests/data/vgs/06-loop-intro.mml", kind: "song", name: "06-loop-intro", rate: 48000 },
]) {
  test(`${file} has the very samples of an export`, async () => {
    const seconds = 12;
    const options = [`--${kind}`, name, "--rate", `${rate}`, "--bits", "32", "--seconds", `${seconds}`];
    runKeyon("export", `../${file}`, "-o", TEST_FILES["test.kob"]);
    runKeyon("export", `../${file}`, ...options, "-o", TEST_FILES["test.wav"]);

    const { differences, peak } = await helpers.evaluate(compareWithExport, { kind, name, rate, seconds });
    assert.equal(differences, 0);
    assert.ok(peak > 0.1);
  });
}

test("the 3D build places a sound with the very samples of an export", async () => {
  const play = { name: "laser", rate: 48000, seconds: 2, position: [-0.5, 0.25, 0.5] };
  const options = ["--sound", play.name, "--bits", "32", "--seconds", "2", `--at=${play.position.join()}`];
  runKeyon("export", "../songs/arcade-pack.keyon", "-o", TEST_FILES["test.kob"]);
  runKeyon("export", "../songs/arcade-pack.keyon", ...options, "-o", TEST_FILES["test.wav"]);

  const { differences, peak } = await helpers.evaluate(compareWithExport, play);
  assert.equal(differences, 0);
  assert.ok(peak > 0.1);
});

test("each 3D call reaches the engine, or says which build it needs", async () => {
  const outcomes = await helpers.evaluate(async ({ offlineContext, openPlayer, rejection }) => {
    const context = offlineContext();
    const player = await openPlayer(context, "bank.kob", { spatial: true });
    const play = await player.playSoundAt("saucer", { position: [-9, 0, 0] });
    await player.placeSound(play, { position: [0, 0, 900], rolloff: "none", maxMetres: 100 });
    // Turned to the left, the listener has what lies ahead on the right.
    await player.setListener([0, 0, 0], [0, -Math.SQRT1_2, 0, Math.SQRT1_2]);
    await player.setRoom({ corners: [[-3, -3, -3], [3, 3, 3]] });
    await player.setRoom(null);
    await player.setSoundVelocity(play, [1, 0, 0]);
    await player.setListenerVelocity([0, 0, 0]);
    await player.setHrtfLimit(4);
    await player.setSpeakerMode(true);

    const heard = await context.startRendering();
    const [left, right] = [0, 1].map((side) => Math.max(...heard.getChannelData(side).subarray(24000)));
    const plain = await openPlayer(offlineContext());
    const refusals = [player.setDopplerScale(-1), player.setListener([1, 2]), plain.setRoom(null)];
    return { isOnTheRight: right > 0.02 && left < right / 10, messages: await Promise.all(refusals.map(rejection)) };
  });
  assert.ok(outcomes.isOnTheRight);
  assert.match(outcomes.messages[0], /-1/);
  assert.deepEqual(outcomes.messages.slice(1), [
    "the position must be 3 numbers",
    "3D sound needs a player that is opened with { spatial: true }",
  ]);
});

test("calls give their results, and errors their causes", async () => {
  const outcomes = await helpers.evaluate(async ({ Keyon, offlineContext, openPlayer, rejection }) => {
    const context = offlineContext();
    const player = await openPlayer(context);
    await player.playSong("invaders");
    const play = await player.playSound("shot", { pan: -1 });
    const before = {
      isPlaying: await player.isSoundPlaying(play),
      unknownSong: await rejection(player.playSong("曲")),
      badBank: await rejection(player.replaceBank(new ArrayBuffer(9))),
      sliderValue: await rejection(player.setMusicVolume("0.5")),
    };

    await context.startRendering();
    const position = await player.songPosition();
    return {
      ...before,
      stalePlay: await rejection(player.stopSound(play)),
      seconds: position.seconds.toFixed(1),
      emptyBank: await rejection(Keyon.open(offlineContext(), new ArrayBuffer(0))),
    };
  });
  assert.deepEqual(outcomes, {
    isPlaying: true,
    unknownSong: "there is no song named `曲`",
    badBank: "it is not a Keyon bank",
    sliderValue: "(resolved)",
    stalePlay: "that play of a sound is over",
    seconds: "1.0",
    emptyBank: "it is not a Keyon bank",
  });
});

test("a saved state goes on in a player of another rate, with its bars and beats", async () => {
  const outcomes = await helpers.evaluate(async ({ load, offlineContext, openPlayer }) => {
    const context = offlineContext();
    const player = await openPlayer(context);
    await player.playSong("INVADERS");
    await player.enterSection("danger", "beat");
    await context.startRendering();

    const otherContext = new OfflineAudioContext(2, 32000, 32000);
    const other = await openPlayer(otherContext);
    const beat = new Promise((resolve) => (other.onevent = (event) => event.kind === "beat" && resolve(event.beat)));
    await other.addBank("again", await load("bank.kob"));
    await other.setBeatEvents(true);
    await other.restoreMusic(await player.saveMusic());
    await otherContext.startRendering();

    const { bar, bpm, beatInBar } = await other.songTiming();
    const names = [await other.songName(), await other.sectionName(), ...(await other.names("songs"))];
    return { names, bar, bpm, beatInBar: beatInBar.toFixed(1), beat: await beat, frames: await other.framesRendered() };
  });
  const names = ["invaders", "danger", "invaders", "invaders"];
  assert.deepEqual(outcomes, { names, bar: 4, bpm: 112, beatInBar: "3.7", beat: 18, frames: 32000 });
});

test("a group, the rules and a boundary decide when a sound is heard", async () => {
  const { firstFrame, peak, version } = await helpers.evaluate(async ({ offlineContext, openPlayer }) => {
    const context = offlineContext();
    const player = await openPlayer(context);
    await player.setMusicVolume(0);
    await player.playSong("invaders");
    await player.seekSong(0.1);
    await player.setGroupVolume("default", 0.1);
    await player.setSoundRules("saucer", { instances: 1 });
    for (let count = 0; count < 20; count++) await player.playSound("saucer", { at: "beat" });

    const left = (await context.startRendering()).getChannelData(0);
    const peak = left.reduce((peak, sample) => Math.max(peak, sample));
    return { firstFrame: left.findIndex((sample) => sample !== 0), peak, version: await player.version() };
  });
  assert.ok(Math.abs(firstFrame - 48000 * (60 / 112 - 0.1)) < 2, `${firstFrame}`);
  assert.ok(peak > 0.005 && peak < 0.02, `${peak}`);
  assert.match(version, /^\d+\.\d+\.\d+$/);
});

test("each argument of each call rejects a wrong type, and the song plays on", async () => {
  const { messages, peak } = await helpers.evaluate(async (helpers) => {
    const context = helpers.offlineContext();
    const player = await helpers.openPlayer(context);
    await player.playSong("invaders");
    const calls = helpers.goodCalls(await helpers.load("bank.kob"), await player.playSound("shot"));

    const messages = {};
    for (const [name, goodValues] of Object.entries(calls)) {
      for (const [index, good] of goodValues.entries()) {
        const otherTypes = [7, 7n, true, {}].filter((value) => typeof value !== typeof good);
        for (const bad of [undefined, null, Symbol("bad"), () => {}, ...otherTypes]) {
          // A number is taken as a name, which the engine then does not find.
          if (bad === 7 && typeof good === "string") continue;
          const promise = player[name](...goodValues.with(index, bad));
          messages[`${name}, argument ${index}, ${String(bad)}`] = await helpers.rejection(promise);
        }
      }
    }
    return { messages, peak: await helpers.renderPeak(context) };
  });

  assert.ok(Object.keys(messages).length > 100);
  for (const [call, message] of Object.entries(messages)) assert.match(message, /^the \w+ must be /, call);
  assert.ok(peak > 0.1);
});

test("bad options, choices and banks reject with their causes", async () => {
  const messages = await helpers.evaluate(async ({ Keyon, load, offlineContext, openPlayer, rejection }) => {
    const player = await openPlayer(offlineContext());
    const bank = await load("bank.kob");
    const promises = [
      player.playSound("shot", null),
      player.playSound("shot", { volume: 1n }),
      player.playSound("shot", { pan: "left" }),
      player.playSound("shot", { pitch: document.body }),
      player.playSound("shot", { restart: Symbol("yes") }),
      player.playSong(7),
      player.setLayer("drums", 1, 2n),
      player.setSoundMode("loud"),
      player.names("sections", Symbol("song")),
      player.replaceBank(new Uint8Array(99).fill(255)),
      Keyon.open(),
      Keyon.open(offlineContext(), "bank.kob"),
      player.replaceBank(bank),
    ];
    return Promise.all(promises.map(rejection));
  });
  assert.deepEqual(messages, [
    "the options must be an object",
    "the volume must be a number",
    "the pan must be a number",
    "the pitch must be a number",
    "the option restart must be true or false",
    "there is no song named `7`",
    "the fade must be a number",
    "the mode must be one of mix, priority",
    "the name must be a string",
    "it is not a Keyon bank",
    "the context must be an audio context, on a page from HTTPS or localhost",
    "the bank must be an ArrayBuffer",
    "(resolved)",
  ]);
});

test("a trap in a call rejects that call, those behind it and all later ones, and leaves silence", async () => {
  const outcome = await helpers.evaluate(async (helpers) => {
    const context = helpers.offlineContext();
    await helpers.plantTrap(context, "keyon_pause_song");
    const player = await helpers.openPlayer(context);
    await player.playSong("invaders");
    return {
      waiting: await Promise.all([player.pauseSong(), player.isSilent()].map(helpers.rejection)),
      later: await helpers.rejectionsOfEveryCall(player),
      peak: await helpers.renderPeak(context),
      closing: await helpers.rejection(player.close()),
    };
  });
  assert.deepEqual(outcome, {
    waiting: [TRAP_MESSAGE, TRAP_MESSAGE],
    later: [TRAP_MESSAGE],
    peak: 0,
    closing: "(resolved)",
  });
});

test("a trap while rendering rejects all later calls", async () => {
  const messages = await helpers.evaluate(async (helpers) => {
    const context = helpers.offlineContext();
    await helpers.plantTrap(context, "keyon_render");
    const player = await helpers.openPlayer(context);
    await context.startRendering();
    return helpers.rejectionsOfEveryCall(player);
  });
  assert.deepEqual(messages, [TRAP_MESSAGE]);
});

for (const functionName of ["keyon_allocate", "keyon_open"]) {
  test(`a trap in ${functionName} rejects the opening`, async () => {
    const message = await helpers.evaluate(async (helpers, functionName) => {
      const context = helpers.offlineContext();
      await helpers.plantTrap(context, functionName);
      return helpers.rejection(helpers.openPlayer(context));
    }, functionName);
    assert.equal(message, TRAP_MESSAGE);
  });
}

test("a closed player rejects every call, and may be closed again", async () => {
  const outcome = await helpers.evaluate(async ({ offlineContext, openPlayer, rejection, rejectionsOfEveryCall }) => {
    const player = await openPlayer(offlineContext());
    return {
      closing: await Promise.all([player.close(), player.isSilent(), player.close()].map(rejection)),
      later: await rejectionsOfEveryCall(player),
    };
  });
  assert.deepEqual(outcome, {
    closing: ["(resolved)", "the player is closed", "(resolved)"],
    later: ["the player is closed"],
  });
});

test("a player whose context is closed rejects every call", async () => {
  const messages = await helpers.evaluate(async ({ openPlayer, rejectionsOfEveryCall }) => {
    const context = new AudioContext();
    const player = await openPlayer(context);
    await context.close();
    return rejectionsOfEveryCall(player);
  });
  assert.deepEqual(messages, ["the audio context is closed"]);
});

// Runs the editor that scripts/web has built, in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { EditorPage, VIEWPORT } from "./test-editor-page.js";
import { SITE, openSite, runKeyon } from "./test-site.js";

const { browser, address: siteAddress } = await openSite();
const ADDRESS = `${siteAddress}editor/index.html`;

const folder = mkdtempSync(`${tmpdir()}/keyon-`);
after(() => rmSync(folder, { recursive: true }));

const BLANK_TEMPLATE = [330, 317];
const ROLL_PLACES = [[120, 400], [300, 360], [480, 440]];
const CANCEL_EXPORT = [1099, 708];

/** One long sine, whose curve only a gap can break. */
const DRONE = `format = 1
[instruments.lead]
wave = "sine"
[songs.main]
rows = 1024
[[songs.main.channels]]
name = "one"
order = ["a"]
patterns.a = "0 A-3 lead"
`;

async function newProfile(t, options = {}) {
  const profile = await browser.newContext({ viewport: VIEWPORT, ...options });
  profile.setDefaultTimeout(60_000);
  t.after(() => profile.close());
  return profile;
}

async function openInNewProfile(t, address = ADDRESS) {
  return EditorPage.open(t, await newProfile(t), address);
}

/** Starts a blank song in the piano roll, as a new visitor does. */
async function startBlank(t, profile) {
  const editor = await EditorPage.open(t, profile, ADDRESS);
  await editor.says("Start");
  await editor.click(BLANK_TEMPLATE);
  return editor;
}

function notesOf(text) {
  return text.match(/^\s*\d+\s+[A-G][-#]\d/gm) ?? [];
}

async function exportAs(editor, extension) {
  await editor.press("Control+e");
  await editor.page.keyboard.type(`music.${extension}`);
  await editor.settle();
  return editor.download(() => editor.press("Enter"));
}

function commandLineExport(project, extension) {
  runKeyon("export", project, "-o", `${folder}/expected.${extension}`);
  return readFileSync(`${folder}/expected.${extension}`);
}

test("the editor is at most 4 MB gzipped", (t) => {
  const sizes = readdirSync(`${SITE}/editor`).map((name) => gzipSync(readFileSync(`${SITE}/editor/${name}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 4_000_000);
});

test("drawn notes are heard, kept over a reload, exported as on the command line, and shared", async (t) => {
  const editor = await startBlank(t, await newProfile(t, { permissions: ["clipboard-read", "clipboard-write"] }));
  for (const place of ROLL_PLACES) await editor.click(place);

  await editor.reload();
  await editor.says("as this browser has kept it");
  await editor.press("Enter");
  await editor.isHeard();
  await editor.press("Enter");

  const text = await editor.savedText();
  assert.equal(notesOf(text).length, ROLL_PLACES.length);
  writeFileSync(`${folder}/drawn.keyon`, text);
  const wav = await exportAs(editor, "wav");
  assert.ok(wav.bytes.equals(commandLineExport(`${folder}/drawn.keyon`, "wav")));

  await editor.run("Share");
  await editor.says("The link is copied");
  const link = await editor.page.evaluate(() => navigator.clipboard.readText());
  const visitor = await openInNewProfile(t, link);
  await visitor.says("This came with the link");
  await visitor.press("Enter");
  await visitor.isHeard();
  await visitor.press("Enter");
  assert.equal(await visitor.savedText(), text);
});

test("playback has no gap while the page's thread is blocked for 200 ms", async (t) => {
  const editor = await openInNewProfile(t, `${ADDRESS}?example=frog`);
  await editor.drop("drone.keyon", Buffer.from(DRONE));
  await editor.isTitled("drone");
  await editor.press("Enter");
  await editor.page.waitForFunction(() => globalThis.ear?.lastSamples().slice(0, 200).some((sample) => sample > 0.02));

  const { samples, rate, renderedSeconds } = await editor.page.evaluate(() => {
    const { context, lastSamples } = globalThis.ear;
    const start = context.currentTime;
    const end = performance.now() + 200;
    while (performance.now() < end);
    return { samples: [...lastSamples()], rate: context.sampleRate, renderedSeconds: context.currentTime - start };
  });
  assert.ok(renderedSeconds > 0);

  // Each sample of an unbroken sine follows from the two before it.
  const heard = samples.slice(-Math.round(0.4 * rate));
  const factor = 2 * Math.cos((2 * Math.PI * 220) / rate);
  const errors = heard.slice(2).map((sample, index) => Math.abs(sample - factor * heard[index + 1] + heard[index]));
  assert.ok(Math.max(...heard.slice(-400)) > 0.02);
  assert.ok(Math.max(...errors) < 1e-4);
});

test("an example's WAV and bank have the command line's bytes, and its Ogg is read back", async (t) => {
  const editor = await openInNewProfile(t, `${ADDRESS}?example=harbour-lights`);
  for (const extension of ["wav", "kob"]) {
    const { bytes } = await exportAs(editor, extension);
    assert.ok(bytes.equals(commandLineExport("../songs/harbour-lights.keyon", extension)), extension);
  }

  const ogg = await exportAs(editor, "ogg");
  assert.equal(ogg.name, "music.ogg");
  const { seconds, peak } = await editor.page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const audio = await new OfflineAudioContext(2, 1, 44100).decodeAudioData(bytes.buffer);
    return { seconds: audio.duration, peak: audio.getChannelData(0).reduce((a, b) => Math.max(a, b)) };
  }, ogg.bytes.toString("base64"));
  assert.ok(seconds > 20 && peak > 0.1 && peak < 1.1, `${seconds} s, ${peak}`);
});

test("Export all is one zip with the files of a build", async (t) => {
  const editor = await openInNewProfile(t, `${ADDRESS}?example=arcade-pack`);
  await editor.press("Control+Shift+E");
  const { name, bytes } = await editor.download(() => editor.press("Enter"));
  writeFileSync(`${folder}/all.zip`, bytes);

  assert.match(name, /\.zip$/);
  runKeyon("export", "../songs/arcade-pack.keyon", "--sound", "coin", "-o", `${folder}/coin.wav`);
  assert.ok(execFileSync("unzip", ["-p", `${folder}/all.zip`, "*/coin.wav"]).equals(readFileSync(`${folder}/coin.wav`)));
});

test("an export that is cancelled downloads nothing", async (t) => {
  const editor = await openInNewProfile(t, `${ADDRESS}?example=frog`);
  const longSong = DRONE.replace('["a"]', JSON.stringify(Array(20).fill("a")));
  await editor.drop("long.keyon", Buffer.from(longSong));
  await editor.isTitled("long");

  await editor.press("Control+e", "Enter");
  await editor.click(CANCEL_EXPORT);
  await editor.says("ancelled");
  const next = await editor.download(() => editor.press("Control+s"));
  assert.equal(next.name, "long.keyon");
});

test("the chooser opens a file of another format", async (t) => {
  const editor = await openInNewProfile(t, `${ADDRESS}?example=frog`);
  const opening = editor.page.waitForEvent("filechooser");
  // Playwright catches choosers only a moment after it is asked to.
  await editor.settle();
  await editor.press("Control+o");
  const chooser = await opening;
  await chooser.setFiles("../tests/data/vgs/06-loop-intro.mml");
  await editor.isTitled("06-loop-intro");
  assert.match(await editor.savedText(), /songs\.06-loop-intro/);
});

test("two tabs keep their own work, and a link replaces neither", async (t) => {
  const profile = await newProfile(t);
  const first = await startBlank(t, profile);
  await first.click(ROLL_PLACES[0]);
  await first.reload();

  const second = await startBlank(t, profile);
  for (const place of ROLL_PLACES.slice(1)) await second.click(place);
  await second.reload();
  assert.equal(notesOf(await second.savedText()).length, 2);

  await first.page.bringToFront();
  await first.reload();
  const firstText = await first.savedText();
  assert.equal(notesOf(firstText).length, 1);

  await first.page.goto(`${ADDRESS}#keyon=${deflateSync(DRONE).toString("base64url")}`);
  await first.says("This came with the link");
  await first.page.close();
  const third = await EditorPage.open(t, profile, ADDRESS);
  assert.equal(await third.savedText(), firstText);
});

for (const { problem, sabotage } of [
  { problem: "blocked", sabotage: () => (IDBFactory.prototype.open = () => { throw new DOMException("Denied", "SecurityError"); }) },
  { problem: "full", sabotage: () => (IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError"); }) },
]) {
  test(`a ${problem} store says so, and offers a download`, async (t) => {
    const profile = await newProfile(t);
    await profile.addInitScript(sabotage);
    const editor = await startBlank(t, profile);
    await editor.click(ROLL_PLACES[0]);
    await editor.says("This browser cannot keep your work");

    const { bytes } = await editor.download(() => editor.press("Enter", "Enter"));
    assert.equal(notesOf(bytes.toString()).length, 1);
  });
}

test("a bad link and an unknown example get a message", async (t) => {
  const editor = await openInNewProfile(t, `${ADDRESS}#keyon=eNpLy`);
  await editor.says("Cannot open the link: it is damaged or cut short");
  await editor.page.goto(`${ADDRESS}?example=nothing`);
  await editor.says("There is no example named `nothing`");
});

test("taps draw notes", async (t) => {
  const editor = await EditorPage.open(t, await newProfile(t, { hasTouch: true }), ADDRESS);
  for (const [x, y] of [BLANK_TEMPLATE, ...ROLL_PLACES]) {
    await editor.page.touchscreen.tap(x, y);
    await editor.settle();
  }
  await editor.isHeard();
  assert.equal(notesOf(await editor.savedText()).length, ROLL_PLACES.length);
});

test("a MIDI keyboard is heard", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    globalThis.keyboard = { name: "Keys", state: "connected" };
    navigator.requestMIDIAccess = async () => ({ inputs: new Map([["1", globalThis.keyboard]]) });
    localStorage.setItem("keyon/keyon-settings.toml", 'midi_input = "Keys"');
  });
  const editor = await EditorPage.open(t, profile, `${ADDRESS}?example=frog`);
  await editor.press("Escape");
  await editor.page.waitForFunction(() => globalThis.keyboard.onmidimessage);
  await editor.page.evaluate(() => globalThis.keyboard.onmidimessage({ data: new Uint8Array([0x90, 69, 127]) }));
  await editor.isHeard();
});

test("the microphone records, and a dropped recording is matched", async (t) => {
  const editor = await EditorPage.open(t, await newProfile(t, { permissions: ["microphone"] }), `${ADDRESS}?example=frog`);
  await editor.press("Escape");
  await editor.run("Record from the microphone");
  // The browser's own stand-in for a microphone beeps twice a second.
  await editor.page.waitForTimeout(1500);
  await editor.press("Alt+KeyH");
  await editor.says("like recording");

  await editor.drop("tone.flac", readFileSync("../tests/data/tone.flac"));
  await editor.says("like tone");
  await editor.press("Alt+KeyM");
  await editor.says("Matched tone");
});

for (const { feature, sabotage } of [
  { feature: "WebAssembly", sabotage: () => delete globalThis.WebAssembly },
  { feature: "WebGL", sabotage: () => (HTMLCanvasElement.prototype.getContext = () => null) },
]) {
  test(`a browser with no ${feature} gets a message`, async (t) => {
    const page = await (await newProfile(t)).newPage();
    await page.addInitScript(sabotage);
    await page.goto(ADDRESS);
    assert.match(await page.getByRole("alert").textContent(), new RegExp(`Keyon needs ${feature},`));
  });
}

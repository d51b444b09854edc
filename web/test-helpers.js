// What the tests in test.js use inside the browser.

import { Keyon } from "./keyon.js";

export { Keyon };

const RATE = 48000;
const DEADLINE_MILLISECONDS = 30_000;

export async function load(file) {
  const response = await fetch(file, { cache: "no-store" });
  return response.arrayBuffer();
}

/** Makes a context that renders one second. */
export function offlineContext() {
  return new OfflineAudioContext(2, RATE, RATE);
}

export async function openPlayer(context, bankFile = "bank.kob", options = {}) {
  const player = await Keyon.open(context, await load(bankFile), options);
  player.node.connect(context.destination);
  return player;
}

/** Renders an offline context, and returns the highest level on the left. */
export async function renderPeak(context) {
  const heard = await context.startRendering();
  return heard.getChannelData(0).reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
}

/** Returns the message that a promise rejects with, or else says what it did instead. */
export function rejection(promise) {
  const settled = promise.then(
    () => "(resolved)",
    (error) => (error instanceof Error ? error.message : "(not an Error)"),
  );
  const late = new Promise((resolve) => setTimeout(resolve, DEADLINE_MILLISECONDS, "(never settled)"));
  return Promise.race([settled, late]);
}

/** Makes one function of the engine trap, in the players that are opened on this context afterwards. */
export async function plantTrap(context, functionName) {
  const source = `
    const { Instance, RuntimeError } = WebAssembly;
    WebAssembly.Instance = function (module) {
      const trap = () => { throw new RuntimeError("unreachable"); };
      return { exports: { ...new Instance(module).exports, ${functionName}: trap } };
    };`;
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/** Returns good arguments for each of a player's calls but `close`. */
export function goodCalls(bank, play) {
  return {
    replaceBank: [bank],
    addBank: ["more", bank],
    removeBank: ["more"],
    version: [],
    framesRendered: [],
    setBeatEvents: [true],
    duckMusic: [6],
    setMusicLowPass: [500],
    setLimiter: [true],
    setGroupVolume: ["default", 1],
    pauseGroup: ["default"],
    resumeGroup: ["default"],
    stopGroup: ["default"],
    playStinger: ["invaders", "bar"],
    songName: [],
    sectionName: [],
    songTiming: [],
    saveMusic: [],
    restoreMusic: ["keyon-music 1"],
    setSoundRules: ["shot", {}],
    setMusicVolume: [1],
    setSoundVolume: [1],
    isSilent: [],
    names: ["songs"],
    playSong: ["invaders"],
    crossfadeTo: ["invaders", 1],
    stopSong: [],
    fadeOutSong: [1],
    pauseSong: [],
    resumeSong: [],
    seekSong: [1],
    setTempoScale: [1],
    enterSection: ["danger", "bar"],
    setLayer: ["drums", 1],
    isSongPlaying: [],
    songPosition: [],
    songSeconds: ["invaders"],
    playSound: ["shot"],
    adjustSound: [play, {}],
    releaseSound: [play],
    stopSound: [play],
    stopAllSounds: [],
    isSoundPlaying: [play],
    setSoundMode: ["mix"],
    setVoiceLimit: [8],
  };
}

/** Makes every call, and returns the different messages that they reject with. */
export async function rejectionsOfEveryCall(player) {
  const calls = Object.entries(goodCalls(await load("bank.kob"), 1n));
  const messages = await Promise.all(calls.map(([name, values]) => rejection(player[name](...values))));
  return [...new Set(messages)];
}

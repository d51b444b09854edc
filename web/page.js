// A page with a button for each song, section and sound of a bank.

import { Keyon } from "./keyon.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const fileInput = /** @type {HTMLInputElement} */ (document.querySelector("#file"));
const context = new AudioContext();

/** @param {unknown} message */
function showMessage(message) {
  output.value = String(message);
}

/** @type {(name: string, action: (name: string) => Promise<unknown>) => HTMLElement} */
function makeButton(name, action) {
  const button = document.createElement("button");
  button.textContent = name;
  button.onclick = async () => {
    try {
      // A browser lets sound start only after a click.
      await context.resume();
      await action(name);
    } catch (error) {
      showMessage(error);
    }
  };
  return button;
}

/**
 * Makes a heading with a button for each name, or nothing if there are no names.
 * @type {(title: string, names: string[], action: (name: string) => Promise<unknown>) => HTMLElement[]}
 */
function makeGroup(title, names, action) {
  if (names.length === 0) return [];
  const heading = document.createElement("h2");
  heading.textContent = title;
  return [heading, ...names.map((name) => makeButton(name, action))];
}

/** @type {(keyon: Keyon, playingSong?: string) => Promise<void>} */
async function showButtons(keyon, playingSong) {
  const playSong = async (/** @type {string} */ name) => {
    await keyon.playSong(name);
    await showButtons(keyon, name);
  };
  main.replaceChildren(
    ...makeGroup("Songs", await keyon.names("songs"), playSong),
    ...makeGroup("Sections", await keyon.names("sections", playingSong), (name) => keyon.enterSection(name, "bar")),
    ...makeGroup("Sounds", await keyon.names("sounds"), (name) => keyon.playSound(name)),
    ...makeGroup("All", ["Stop"], () => Promise.all([keyon.stopSong(), keyon.stopAllSounds()])),
  );
}

/** @param {Keyon} keyon */
async function loadChosenBank(keyon) {
  const file = fileInput.files?.[0];
  if (!file) return;
  await keyon.replaceBank(await file.arrayBuffer());
  await showButtons(keyon);
}

try {
  const response = await fetch("bank.kob");
  const keyon = await Keyon.open(context, await response.arrayBuffer());
  keyon.node.connect(context.destination);
  keyon.onevent = ({ kind, name, beat }) => showMessage(`${kind} ${name} at beat ${beat}`);
  fileInput.onchange = () => loadChosenBank(keyon).catch(showMessage);
  await showButtons(keyon);
} catch (error) {
  showMessage(error);
}

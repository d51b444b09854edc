// A page with a button for each song, section and sound of a bank.

import { Keyon } from "./keyon.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const file = /** @type {HTMLInputElement} */ (document.querySelector("#file"));
const context = new AudioContext();

/** @param {unknown} message */
const tell = (message) => (output.value = String(message));

/** @type {(title: string, names: string[], act: (name: string) => Promise<unknown>) => HTMLElement[]} */
function buttons(title, names, act) {
  const button = (/** @type {string} */ name) =>
    Object.assign(document.createElement("button"), {
      textContent: name,
      // A browser lets sound start only after a click.
      onclick: () => context.resume().then(() => act(name)).catch(tell),
    });
  return names.length ? [Object.assign(document.createElement("h2"), { textContent: title }), ...names.map(button)] : [];
}

/** @type {(keyon: Keyon, song?: string) => Promise<void>} */
async function show(keyon, song) {
  main.replaceChildren(
    ...buttons("Songs", await keyon.names("songs"), (name) => keyon.playSong(name).then(() => show(keyon, name))),
    ...buttons("Sections", await keyon.names("sections", song), (name) => keyon.enterSection(name, "bar")),
    ...buttons("Sounds", await keyon.names("sounds"), (name) => keyon.playSound(name)),
    ...buttons("All", ["Stop"], () => Promise.all([keyon.stopSong(), keyon.stopAllSounds()])),
  );
}

try {
  const keyon = await Keyon.open(context, await (await fetch("bank.kob")).arrayBuffer());
  keyon.node.connect(context.destination);
  keyon.onevent = ({ kind, name, beat }) => tell(`${kind} ${name} at beat ${beat}`);
  file.onchange = () => file.files?.[0]?.arrayBuffer().then(keyon.replaceBank).then(() => show(keyon)).catch(tell);
  await show(keyon);
} catch (error) {
  tell(error);
}

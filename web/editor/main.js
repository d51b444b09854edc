// Loads the editor, and passes it what happens to the page.

import { Host } from "./host.js";
import initialise, { WebEditor } from "./keyon_editor.js";
import { WorkStore } from "./store.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** @param {string} message */
function showProblem(message) {
  /** @type {HTMLElement} */ (cover.querySelector("p")).textContent = message;
  progress.hidden = true;
  cover.hidden = false;
}

/** Says what this browser lacks, if anything. */
function missingFeature() {
  if (typeof WebAssembly !== "object") return "WebAssembly";
  const trial = document.createElement("canvas");
  return (trial.getContext("webgl2") ?? trial.getContext("webgl")) ? undefined : "WebGL";
}

/** Downloads and compiles the editor. The page knows its size, as a host that compresses it reports another. */
async function loadModule() {
  const response = await fetch("keyon_editor_bg.wasm");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);

  progress.max = Number(canvas.dataset.bytes);
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return WebAssembly.compile(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/**
 * Keeps the browser from acting on the editor's shortcuts. The clipboard's keys must reach it, to become events.
 * @param {KeyboardEvent} event
 */
function guardShortcut(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  const isForBrowser = isCommand
    ? ["KeyC", "KeyV", "KeyX"].includes(event.code) || (event.shiftKey && ["KeyI", "KeyR"].includes(event.code))
    : event.key === "F11" && !event.altKey;
  const isTypingSign = event.getModifierState("AltGraph");
  const isOnCanvas = event.target === canvas;
  const isShortcut = isCommand || /^F\d/.test(event.key) || (isOnCanvas && (event.altKey || ["/", "'"].includes(event.key)));
  if (isShortcut && !isForBrowser && !isTypingSign) event.preventDefault();
}

/** @param {WebEditor} editor */
function listen(editor) {
  addEventListener("keydown", guardShortcut, { capture: true });
  addEventListener("hashchange", () => location.hash && editor.openLink(location.hash.slice(1)));

  const takeDrop = async (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    for (const file of [...(event.dataTransfer?.files ?? [])]) {
      editor.takeFile(file.name, new Uint8Array(await file.arrayBuffer()));
    }
  };
  addEventListener("drop", takeDrop, { capture: true });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("error", () => {
    if (editor.hasPanicked()) showProblem("Keyon has stopped, which is a fault of its own. Reload the page to go on with your work.");
  });
}

async function start() {
  const [module, store] = await Promise.all([loadModule(), WorkStore.open()]);
  await initialise({ module_or_path: module });

  const host = new Host(module, store);
  const example = new URLSearchParams(location.search).get("example");
  const editor = await WebEditor.start(canvas, host, location.hash.slice(1), example);
  host.wakeWith(() => editor.wake());
  listen(editor);

  cover.hidden = true;
  canvas.focus();
}

const missing = missingFeature();
if (missing) {
  showProblem(`Keyon needs ${missing}, which this browser lacks or has turned off. Try a recent Firefox, Chrome, Edge or Safari.`);
} else {
  start().catch((error) => {
    const isTooOld = error instanceof WebAssembly.CompileError;
    showProblem(isTooOld ? "Keyon needs a newer WebAssembly than this browser has." : `Keyon could not start: ${error?.message ?? error}.`);
  });
}

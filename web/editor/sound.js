// The page's side of the sound: it starts the worklet, and carries bytes to and from it.

import { Microphone } from "./microphone.js";

/** @typedef {{ report: Uint8Array, load: number } | { failure: string }} FromWorklet */
/** @typedef {Uint8Array | "watching"} ToWorklet A packet, or word that the editor wants reports. */

const USUAL_RATE = 48_000;
const MOST_RATE = 192_000;
const WATCHING_MILLISECONDS = 100;

export class SoundOutput {
  /** The share of the time that the worklet takes. */
  load = 0;
  hasFailed = false;
  onFailure = () => {};
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {(message: ToWorklet, transfer: Transferable[]) => void} */
  #send = () => {};
  /** @type {Uint8Array[]} */
  #reports = [];
  #watchedAt = -Infinity;
  /** Why the worklet could not be started, which trying again would not change. */
  #problem = "";
  #module;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
    // A browser lets sound start only on a click or a key, and a tablet may stop it again at any time.
    for (const type of ["pointerdown", "pointerup", "touchend", "keydown"]) {
      addEventListener(type, () => this.#context?.state !== "running" && this.#context?.resume(), { capture: true });
    }
  }

  get rate() {
    return this.#context?.sampleRate ?? USUAL_RATE;
  }

  /** The seconds from rendering a frame until it is heard. */
  get latency() {
    return (this.#context?.baseLatency ?? 0) + (this.#context?.outputLatency ?? 0);
  }

  /**
   * Starts a new engine in place of any other. Packets can be posted at once.
   * @param {number} bufferFrames
   */
  open(bufferFrames) {
    if (!isSecureContext) throw new Error("a browser plays sound only on a page from HTTPS or localhost");
    if (this.#problem) throw new Error(this.#problem);

    this.#context?.close();
    const latencyHint = bufferFrames / USUAL_RATE;
    let context = new AudioContext({ latencyHint });
    if (context.sampleRate > MOST_RATE) {
      context.close();
      context = new AudioContext({ latencyHint, sampleRate: USUAL_RATE });
    }

    /** @type {[ToWorklet, Transferable[]][]} */
    const waiting = [];
    this.#send = (message, transfer) => waiting.push([message, transfer]);
    this.#context = context;
    this.#reports = [];
    this.hasFailed = false;

    this.#startWorklet(context, waiting).catch((error) => {
      if (context === this.#context) this.#fail(String(error));
    });
  }

  /** @param {Uint8Array} packet A view of the editor's memory, which lasts only for this call. */
  post(packet) {
    const copy = packet.slice();
    this.#send(copy, [copy.buffer]);
  }

  record() {
    return new Microphone();
  }

  /** Takes the oldest report. The worklet makes them only while they are being taken. */
  takeReport() {
    if (performance.now() > this.#watchedAt + WATCHING_MILLISECONDS) {
      this.#watchedAt = performance.now();
      this.#send("watching", []);
    }
    return this.#reports.shift();
  }

  /** @type {(context: AudioContext, waiting: [ToWorklet, Transferable[]][]) => Promise<void>} */
  async #startWorklet(context, waiting) {
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    if (context !== this.#context) return;

    const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { module: this.#module } };
    const node = new AudioWorkletNode(context, "keyon-editor", options);
    const reports = this.#reports;
    node.port.onmessage = (/** @type {MessageEvent<FromWorklet>} */ { data }) => {
      if ("failure" in data) {
        console.error(data.failure);
        this.#fail("");
      } else {
        reports.push(data.report);
        this.load = data.load;
      }
    };
    node.addEventListener("processorerror", () => this.#fail("the engine could not start"));
    node.connect(context.destination);

    this.#send = (message, transfer) => node.port.postMessage(message, transfer);
    for (const [message, transfer] of waiting) this.#send(message, transfer);
  }

  /** @param {string} lastingProblem */
  #fail(lastingProblem) {
    this.#problem = lastingProblem;
    this.hasFailed = true;
    this.onFailure();
  }
}

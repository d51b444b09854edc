// The audio thread's side of keyon.js. It passes text as bytes, as a worklet has no text decoder.

/** @import { Argument, Call, RawEvent, Reply } from "./keyon.js" */
/** @typedef {{ memory: WebAssembly.Memory } & Record<`keyon_${string}`, (...values: (number | bigint)[]) => number>} Exports */

/** Where KeyonEvent has its fields in 32-bit WebAssembly. */
const EVENT = { beat: 0, frame: 8, kind: 16, name: 20, bytes: 24 };
const CHUNK_FRAMES = 128;

class KeyonProcessor extends AudioWorkletProcessor {
  #keyon = 0;
  #isClosed = false;
  #engine;
  #samples;
  #event;

  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions }) {
    super();
    this.#engine = /** @type {Exports} */ (new WebAssembly.Instance(processorOptions.module).exports);
    this.#samples = this.#engine.keyon_allocate(8 * CHUNK_FRAMES);
    this.#event = this.#engine.keyon_allocate(EVENT.bytes);
    this.port.onmessage = (/** @type {MessageEvent<Call>} */ { data }) => this.port.postMessage(this.#answer(data));
  }

  /** A view must be made anew after any call, as the memory may have grown. */
  #bytes(/** @type {number} */ address) {
    return new Uint8Array(this.#engine.memory.buffer, address);
  }

  #text(/** @type {number} */ address) {
    return this.#bytes(address).slice(0, this.#bytes(address).indexOf(0));
  }

  /** @type {(call: Call) => Reply} */
  #answer({ id, name, values }) {
    const addresses = values.map((value) => {
      if (!(value instanceof Uint8Array)) return value;
      const address = this.#engine.keyon_allocate(value.length);
      this.#bytes(address).set(value);
      return address;
    });
    let result = this.#engine[`keyon_${name}`](...(name === "open" ? [] : [this.#keyon]), ...addresses) ?? 0;
    if (name === "open") [this.#keyon, result] = [result, result === 0 ? -1 : 0];
    if (name === "close") [this.#keyon, this.#isClosed] = [0, true];

    const results = values.map((/** @type {Argument} */ value, index) => {
      if (!(value instanceof Uint8Array)) return value;
      const copy = this.#bytes(Number(addresses[index])).slice(0, value.length);
      this.#engine.keyon_free(addresses[index], value.length);
      return copy;
    });
    const text = this.#text(name === "name" && result > 0 ? result : this.#engine.keyon_error());
    return { id, result, values: results, text };
  }

  /** @type {(inputs: Float32Array[][], outputs: Float32Array[][]) => boolean} */
  process(_, [[left, right]]) {
    if (this.#keyon === 0) return !this.#isClosed;
    for (let done = 0; done < left.length; done += CHUNK_FRAMES) {
      const frames = Math.min(CHUNK_FRAMES, left.length - done);
      this.#engine.keyon_render(this.#keyon, this.#samples, frames);
      const samples = new Float32Array(this.#engine.memory.buffer, this.#samples);
      for (let frame = 0; frame < frames; frame++) {
        left[done + frame] = samples[2 * frame];
        right[done + frame] = samples[2 * frame + 1];
      }
    }
    while (this.#engine.keyon_next_event(this.#keyon, this.#event) === 1) {
      const event = new DataView(this.#engine.memory.buffer, this.#event);
      this.port.postMessage(
        /** @satisfies {RawEvent} */ ({
          kind: event.getInt32(EVENT.kind, true),
          beat: event.getFloat64(EVENT.beat, true),
          frame: Number(event.getBigUint64(EVENT.frame, true)),
          name: this.#text(event.getUint32(EVENT.name, true)),
        }),
      );
    }
    return true;
  }
}

registerProcessor("keyon", KeyonProcessor);

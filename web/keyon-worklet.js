// The audio thread's side of keyon.js. It passes text as bytes, as a worklet has no text decoder.

/** @import { Call, Exports, Failure, RawEvent, Reply } from "./keyon.js" */

/** Where KeyonEvent has its fields in 32-bit WebAssembly. */
const EVENT_OFFSETS = { beat: 0, frame: 8, kind: 16, name: 20 };
const EVENT_BYTES = 24;
const CHUNK_FRAMES = 128;
const FRAME_BYTES = 2 * Float32Array.BYTES_PER_ELEMENT;
const LITTLE_ENDIAN = true;
const CALLS_THAT_RETURN_TEXT = ["name", "song_name", "section_name", "save_music", "version"];

class KeyonProcessor extends AudioWorkletProcessor {
  #engine = /** @type {Exports} */ ({});
  /** The address of the open engine, or 0 before it is opened. */
  #keyon = 0;
  /** Whether the player is closed or has failed. It then stays silent, and keyon.js rejects the calls. */
  #hasEnded = false;
  #samplesAddress = 0;
  #eventAddress = 0;

  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions }) {
    super();
    this.#guarded(() => {
      this.#engine = /** @type {Exports} */ (new WebAssembly.Instance(processorOptions.module).exports);
      this.#samplesAddress = this.#engine.keyon_allocate(FRAME_BYTES * CHUNK_FRAMES);
      this.#eventAddress = this.#engine.keyon_allocate(EVENT_BYTES);
    });
    this.port.onmessage = (/** @type {MessageEvent<Call | Uint8Array>} */ { data }) => {
      this.#guarded(() => (data instanceof Uint8Array ? this.#takeTable(data) : this.port.postMessage(this.#answer(data))));
    };
  }

  /** @type {(inputs: Float32Array[][], outputs: Float32Array[][]) => boolean} */
  process(_, [[left, right]]) {
    if (this.#keyon !== 0) {
      this.#guarded(() => {
        this.#render(left, right);
        this.#postEvents();
      });
    }
    return !this.#hasEnded;
  }

  /**
   * Runs work on the engine, unless the player has ended. A trap ends it, as the memory may then be in any state.
   * @param {() => void} work
   */
  #guarded(work) {
    if (this.#hasEnded) return;
    try {
      work();
    } catch (error) {
      this.#hasEnded = true;
      this.port.postMessage(/** @satisfies {Failure} */ ({ failure: String(error) }));
    }
  }

  /**
   * Takes a wavetable that the page has built for the next bank.
   * @param {Uint8Array} table
   */
  #takeTable(table) {
    const address = this.#copyIn(table);
    this.#engine.keyon_take_table(address, table.length);
    this.#engine.keyon_free(address, table.length);
  }

  /** @type {(call: Call) => Reply} */
  #answer({ id, name, values }) {
    const passed = values.map((value) => (value instanceof Uint8Array ? this.#copyIn(value) : value));
    const result = this.#callEngine(name, passed);
    const returned = values.map((value, index) =>
      value instanceof Uint8Array ? this.#copyOutAndFree(Number(passed[index]), value.length) : value,
    );

    const textAddress = CALLS_THAT_RETURN_TEXT.includes(name) && result > 0 ? result : this.#engine.keyon_error();
    return { id, result, values: returned, text: this.#textAt(textAddress) };
  }

  /**
   * Calls a function of keyon.h. The result is negative for an error.
   * @type {(name: string, values: (number | bigint)[]) => number}
   */
  #callEngine(name, values) {
    if (name === "open") {
      this.#keyon = this.#engine.keyon_open(...values);
      return this.#keyon === 0 ? -1 : 0;
    }
    if (name === "close") this.#hasEnded = true;
    return this.#engine[`keyon_${name}`](this.#keyon, ...values) ?? 0;
  }

  /** @type {(left: Float32Array, right: Float32Array) => void} */
  #render(left, right) {
    for (let done = 0; done < left.length; done += CHUNK_FRAMES) {
      const frames = Math.min(CHUNK_FRAMES, left.length - done);
      this.#engine.keyon_render(this.#keyon, this.#samplesAddress, frames);

      const samples = new Float32Array(this.#engine.memory.buffer, this.#samplesAddress);
      for (let frame = 0; frame < frames; frame++) {
        left[done + frame] = samples[2 * frame];
        right[done + frame] = samples[2 * frame + 1];
      }
    }
  }

  #postEvents() {
    while (this.#engine.keyon_next_event(this.#keyon, this.#eventAddress) === 1) {
      const fields = new DataView(this.#engine.memory.buffer, this.#eventAddress);
      /** @type {RawEvent} */
      const event = {
        kind: fields.getInt32(EVENT_OFFSETS.kind, LITTLE_ENDIAN),
        beat: fields.getFloat64(EVENT_OFFSETS.beat, LITTLE_ENDIAN),
        frame: Number(fields.getBigUint64(EVENT_OFFSETS.frame, LITTLE_ENDIAN)),
        name: this.#textAt(fields.getUint32(EVENT_OFFSETS.name, LITTLE_ENDIAN)),
      };
      this.port.postMessage(event);
    }
  }

  /** @type {(bytes: Uint8Array) => number} */
  #copyIn(bytes) {
    const address = this.#engine.keyon_allocate(bytes.length);
    this.#memoryFrom(address).set(bytes);
    return address;
  }

  /** @type {(address: number, length: number) => Uint8Array} */
  #copyOutAndFree(address, length) {
    const bytes = this.#memoryFrom(address).slice(0, length);
    this.#engine.keyon_free(address, length);
    return bytes;
  }

  /** @type {(address: number) => Uint8Array} */
  #textAt(address) {
    const memory = this.#memoryFrom(address);
    return memory.slice(0, memory.indexOf(0));
  }

  /**
   * Makes a view of the engine's memory. It must be made anew after any call, as the memory may have grown.
   * @type {(address: number) => Uint8Array}
   */
  #memoryFrom(address) {
    return new Uint8Array(this.#engine.memory.buffer, address);
  }
}

registerProcessor("keyon", KeyonProcessor);

// The audio thread's side of the editor. src/platform/web/worklet.rs has the functions that it calls.

/** @typedef {{ memory: WebAssembly.Memory } & Record<`worklet_${string}`, (...values: number[]) => number>} Exports */

const CHUNK_FRAMES = 128;
const REPORT_SECONDS = 1 / 80;
/** How long reports go on after the editor has last asked for them. */
const WATCHED_SECONDS = 0.5;
const LOAD_SECONDS = 1;

/**
 * The engine calls nothing outside itself, but the module is the whole editor and names all that this needs.
 * @param {WebAssembly.Module} module
 */
function unusedImports(module) {
  /** @type {Record<string, Record<string, () => never>>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= {};
    imports[from][name] = () => {
      throw new Error(`${name} cannot be called on the audio thread`);
    };
  }
  return imports;
}

class EditorProcessor extends AudioWorkletProcessor {
  #engine;
  #hasFailed = false;
  #reportedAt = 0;
  #watchedUntil = 0;
  #hasRenderedSinceWatched = false;
  #busyMilliseconds = 0;
  #loadMeasuredAt = currentTime;
  #load = 0;

  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions: { module } }) {
    super();
    this.#engine = /** @type {Exports} */ (new WebAssembly.Instance(module, unusedImports(module)).exports);
    this.#engine.worklet_open(sampleRate);
    this.port.onmessage = ({ data }) => this.#guarded(() => this.#receive(data));
  }

  /** @type {(inputs: Float32Array[][], outputs: Float32Array[][]) => boolean} */
  process(_, [[left, right]]) {
    this.#guarded(() => {
      this.#render(left, right);
      this.#hasRenderedSinceWatched = true;
      if (currentTime >= this.#reportedAt + REPORT_SECONDS) this.#report();
    });
    return !this.#hasFailed;
  }

  /**
   * Runs and times work on the engine. A trap ends it, and the page then starts another.
   * @param {() => void} work
   */
  #guarded(work) {
    if (this.#hasFailed) return;
    const start = Date.now();
    try {
      work();
    } catch (error) {
      this.#hasFailed = true;
      this.port.postMessage({ failure: String(error) });
    }
    this.#busyMilliseconds += Date.now() - start;
  }

  /** @param {Uint8Array | "watching"} message */
  #receive(message) {
    if (message !== "watching") {
      this.#bytes(message.length).set(message);
      this.#engine.worklet_receive();
      return;
    }

    // Until the first click nothing is rendered, but the editor still waits for answers.
    this.#watchedUntil = currentTime + WATCHED_SECONDS;
    if (!this.#hasRenderedSinceWatched) this.#report();
    this.#hasRenderedSinceWatched = false;
  }

  /** @type {(left: Float32Array, right: Float32Array) => void} */
  #render(left, right) {
    for (let done = 0; done < left.length; done += CHUNK_FRAMES) {
      const frames = Math.min(CHUNK_FRAMES, left.length - done);
      const address = this.#engine.worklet_render(frames) >>> 0;
      const samples = new Float32Array(this.#engine.memory.buffer, address, 2 * frames);
      for (let frame = 0; frame < frames; frame++) {
        left[done + frame] = samples[2 * frame];
        right[done + frame] = samples[2 * frame + 1];
      }
    }
  }

  #report() {
    this.#reportedAt = currentTime;
    if (currentTime >= this.#loadMeasuredAt + LOAD_SECONDS) {
      this.#load = this.#busyMilliseconds / 1000 / (currentTime - this.#loadMeasuredAt);
      this.#busyMilliseconds = 0;
      this.#loadMeasuredAt = currentTime;
    }

    if (currentTime < this.#watchedUntil) {
      const report = this.#bytes(this.#engine.worklet_report()).slice();
      this.port.postMessage({ report, load: this.#load }, [report.buffer]);
    } else {
      this.#engine.worklet_skip_report();
    }
  }

  /** @param {number} length */
  #bytes(length) {
    const address = this.#engine.worklet_bytes(length) >>> 0;
    return new Uint8Array(this.#engine.memory.buffer, address, length);
  }
}

registerProcessor("keyon-editor", EditorProcessor);

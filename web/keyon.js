// Plays Keyon banks in a browser. The engine runs on an AudioWorklet, so each call returns a promise.

/** @typedef {number | bigint | Uint8Array} Argument Bytes are copied to the engine, and back. */
/** @typedef {{ id: number, name: string, values: Argument[] }} Call */
/** @typedef {{ id: number, result: number | bigint, values: Argument[], text: Uint8Array }} Reply */
/** @typedef {{ kind: number, beat: number, frame: number, name: Uint8Array }} RawEvent */
/** @typedef {{ kind: "cue" | "section" | "end", name: string, beat: number, frame: number }} KeyonEvent */
/** @typedef {{ volume?: number, pan?: number, pitch?: number, restart?: boolean }} PlayOptions */
/** @typedef {bigint} Play Names one play of a sound. */

/** Each in the order of its enum in keyon.h. */
const BOUNDARIES = /** @type {const} */ (["beat", "bar", "section-end"]);
const MODES = /** @type {const} */ (["mix", "priority"]);
const EVENT_KINDS = /** @type {const} */ (["cue", "section", "end"]);
const NAME_KINDS = /** @type {const} */ (["songs", "sounds", "sections", "layers"]);

/** @param {string} text */
const encode = (text) => new TextEncoder().encode(`${text}\0`);
/** @param {Uint8Array} bytes */
const decode = (bytes) => new TextDecoder().decode(bytes);
/** @param {Argument} bytes */
const double = (bytes) => new Float64Array(/** @type {Uint8Array} */ (bytes).buffer)[0];

export class Keyon {
  /** @type {((event: KeyonEvent) => void) | null} */
  onevent = null;
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map();
  #calls = 0;

  /**
   * Connect the result's `node` to where it should be heard.
   * @param {BaseAudioContext} context
   * @param {ArrayBuffer} bank
   * @returns {Promise<Keyon>}
   */
  static async open(context, bank) {
    const [wasm] = await Promise.all([
      fetch(new URL("keyon.wasm", import.meta.url)).then((response) => response.arrayBuffer()),
      context.audioWorklet.addModule(new URL("keyon-worklet.js", import.meta.url)),
    ]);
    const processorOptions = { module: await WebAssembly.compile(wasm) };
    const keyon = new Keyon(
      new AudioWorkletNode(context, "keyon", { numberOfInputs: 0, outputChannelCount: [2], processorOptions }),
    );
    await keyon.#call("open", new Uint8Array(bank), bank.byteLength, context.sampleRate);
    return keyon;
  }

  /** @param {AudioWorkletNode} node */
  constructor(node) {
    /** @readonly */
    this.node = node;
    node.port.onmessage = (/** @type {MessageEvent<Reply | RawEvent>} */ { data }) => {
      if ("id" in data) {
        this.#waiting.get(data.id)?.(data);
        this.#waiting.delete(data.id);
      } else {
        this.onevent?.({ ...data, kind: EVENT_KINDS[data.kind], name: decode(data.name) });
      }
    };
  }

  /** @type {(name: string, ...values: Argument[]) => Promise<Reply>} */
  #ask(name, ...values) {
    const id = this.#calls++;
    this.node.port.postMessage(/** @satisfies {Call} */ ({ id, name, values }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** @type {(name: string, ...values: Argument[]) => Promise<Reply>} */
  async #call(name, ...values) {
    const reply = await this.#ask(name, ...values);
    if (reply.result < 0) throw new Error(decode(reply.text));
    return reply;
  }

  /** @type {(name: string, ...values: Argument[]) => Promise<void>} */
  async #request(name, ...values) {
    await this.#call(name, ...values);
  }

  /** @type {(name: string, ...values: Argument[]) => Promise<boolean>} */
  async #is(name, ...values) {
    return (await this.#call(name, ...values)).result === 1;
  }

  close = () => this.#request("close").then(() => this.node.disconnect());
  /** @param {ArrayBuffer} bank */
  replaceBank = (bank) => this.#request("replace_bank", new Uint8Array(bank), bank.byteLength);
  /** @param {number} volume */
  setMusicVolume = (volume) => this.#request("set_music_volume", volume);
  /** @param {number} volume */
  setSoundVolume = (volume) => this.#request("set_sound_volume", volume);
  isSilent = () => this.#is("is_silent");

  /**
   * @param {(typeof NAME_KINDS)[number]} kind
   * @param {string} song For sections and layers.
   * @returns {Promise<string[]>}
   */
  async names(kind, song = "") {
    const names = [];
    for (;;) {
      const reply = await this.#call("name", NAME_KINDS.indexOf(kind), encode(song), names.length);
      if (reply.result === 0) return names;
      names.push(decode(reply.text));
    }
  }

  /** @param {string} name */
  playSong = (name) => this.#request("play_song", encode(name));
  /** @type {(name: string, seconds: number) => Promise<void>} */
  crossfadeTo = (name, seconds) => this.#request("crossfade_to", encode(name), seconds);
  stopSong = () => this.#request("stop_song");
  /** @param {number} seconds */
  fadeOutSong = (seconds) => this.#request("fade_out_song", seconds);
  pauseSong = () => this.#request("pause_song");
  resumeSong = () => this.#request("resume_song");
  /** @param {number} seconds */
  seekSong = (seconds) => this.#request("seek_song", seconds);
  /** @param {number} scale */
  setTempoScale = (scale) => this.#request("set_tempo_scale", scale);
  /** @type {(name: string, at: (typeof BOUNDARIES)[number]) => Promise<void>} */
  enterSection = (name, at) => this.#request("enter_section", encode(name), BOUNDARIES.indexOf(at));
  /** @type {(name: string, volume: number, fadeSeconds?: number) => Promise<void>} */
  setLayer = (name, volume, fadeSeconds = 0) => this.#request("set_layer", encode(name), volume, fadeSeconds);
  isSongPlaying = () => this.#is("is_song_playing");

  /** @returns {Promise<{ seconds: number, beat: number } | null>} Null while no song is playing. */
  async songPosition() {
    const { result, values } = await this.#ask("song_position", new Uint8Array(8), new Uint8Array(8));
    return result < 0 ? null : { seconds: double(values[0]), beat: double(values[1]) };
  }

  /** @type {(name: string) => Promise<number>} */
  songSeconds = async (name) => double((await this.#call("song_seconds", encode(name), new Uint8Array(8))).values[1]);

  /** @type {(name: string, options?: PlayOptions) => Promise<Play>} */
  playSound = async (name, { volume = 1, pan = 0, pitch = 0, restart = false } = {}) =>
    BigInt((await this.#call("play_sound_with", encode(name), volume, pan, pitch, Number(restart))).result);
  /** @type {(play: Play, options: PlayOptions) => Promise<void>} */
  adjustSound = (play, { volume = 1, pan = 0, pitch = 0 }) => this.#request("adjust_sound", play, volume, pan, pitch);
  /** @param {Play} play */
  releaseSound = (play) => this.#request("release_sound", play);
  /** @param {Play} play */
  stopSound = (play) => this.#request("stop_sound", play);
  stopAllSounds = () => this.#request("stop_all_sounds");
  /** @param {Play} play */
  isSoundPlaying = (play) => this.#is("is_sound_playing", play);
  /** @param {(typeof MODES)[number]} mode */
  setSoundMode = (mode) => this.#request("set_sound_mode", MODES.indexOf(mode));
  /** @param {number} sounds */
  setVoiceLimit = (sounds) => this.#request("set_voice_limit", sounds);
}

// Plays Keyon banks in a browser. The engine runs on an AudioWorklet, so each call returns a promise.
// A call never throws and always settles. One with a bad argument rejects, and the player goes on.

/** @typedef {number | bigint | Uint8Array} Argument Bytes are copied to the engine, and back. */
/** @typedef {{ id: number, name: string, values: Argument[] }} Call A function of keyon.h, without `keyon_`. */
/** @typedef {{ id: number, result: number | bigint, values: Argument[], text: Uint8Array }} Reply */
/** @typedef {{ memory: WebAssembly.Memory } & Record<`keyon_${string}`, (...values: (number | bigint)[]) => number>} Exports */
/** @typedef {{ failure: string }} Failure The worklet's last message, when the engine has trapped. */
/** @typedef {{ kind: number, beat: number, frame: number, name: Uint8Array }} RawEvent */
/** @typedef {{ kind: (typeof EVENT_KINDS)[number], name: string, beat: number, frame: number }} KeyonEvent */
/** @typedef {{ volume?: number, pan?: number, pitch?: number, restart?: boolean, at?: Boundary }} PlayOptions */
/** @typedef {{ priority?: number, instances?: number, cooldown?: number, duck?: number }} SoundRules */
/** @typedef {{ bar: number, beatInBar: number, bpm: number }} SongTiming */
/** @typedef {(typeof BOUNDARIES)[number]} Boundary */
/** @typedef {bigint} Play Names one play of a sound. */
/** @typedef {readonly number[]} Vector x, y and z in metres, or a quaternion's x, y, z and w. */
/**
 * @typedef {{ position: Vector, rotation?: Vector, blend?: number, spread?: number, pan?: number, reverb?: number,
 *   occlusion?: number, directivity?: number, rolloff?: (typeof ROLLOFFS)[number], minMetres?: number,
 *   maxMetres?: number }} Source
 */
/** @typedef {{ corners: [Vector, Vector], reflectivity?: number, reverb?: number }} Room */

// Each list is in the order of its enum in keyon.h.
const BOUNDARIES = /** @type {const} */ (["beat", "bar", "section-end"]);
const MODES = /** @type {const} */ (["mix", "priority"]);
const EVENT_KINDS = /** @type {const} */ (["cue", "section", "end", "beat", "bar", "loop"]);
const NAME_KINDS = /** @type {const} */ (["songs", "sounds", "sections", "layers", "groups"]);
const ROLLOFFS = /** @type {const} */ (["inverse", "inverse-square", "linear", "none"]);
const UNROTATED = [0, 0, 0, 1];
/** The flag for the first boundary. Each later one has the next bit. */
const ON_BEAT_FLAG = 16;

/** @type {(isValid: boolean, what: string, expected: string) => void} */
function check(isValid, what, expected) {
  if (!isValid) throw new TypeError(`the ${what} must be ${expected}`);
}

/**
 * Checks a number. One that is written as a string is taken too, as a slider's value is that.
 * @type {(what: string, value: unknown) => number}
 */
function numberArgument(what, value) {
  const isNumeral = typeof value === "string" && !Number.isNaN(parseFloat(value));
  check(typeof value === "number" || isNumeral, what, "a number");
  return Number(value);
}

/** @type {(name: unknown) => Uint8Array} */
function nameArgument(name) {
  check(typeof name === "string" || typeof name === "number", "name", "a string");
  return new TextEncoder().encode(`${name}\0`);
}

/** @type {(what: string, choices: readonly string[], choice: string) => number} */
function choiceArgument(what, choices, choice) {
  check(choices.includes(choice), what, `one of ${choices.join(", ")}`);
  return choices.indexOf(choice);
}

/** @type {(play: Play) => Play} */
function playArgument(play) {
  check(typeof play === "bigint", "play", "a result of playSound");
  return play;
}

/** @type {(bank: ArrayBuffer) => Uint8Array} */
function bankArgument(bank) {
  check(typeof bank?.byteLength === "number", "bank", "an ArrayBuffer");
  return new Uint8Array(bank);
}

/**
 * Does the slow part of opening a bank here, so that the audio thread need not: it unpacks the bank and builds its
 * wavetables. Returns the bank's bytes and their number. A bad bank goes on as it is, for the worklet to refuse.
 * @type {(module: WebAssembly.Module, bank: Uint8Array, sendTable: (table: Uint8Array) => void) => Argument[]}
 */
function prepareBank(module, bank, sendTable) {
  const engine = /** @type {Exports} */ (new WebAssembly.Instance(module).exports);
  const part = () => new Uint8Array(engine.memory.buffer, engine.keyon_part_address(), engine.keyon_part_length()).slice();

  const address = engine.keyon_allocate(bank.length);
  new Uint8Array(engine.memory.buffer, address).set(bank);
  const tableCount = engine.keyon_prepare_bank(address, bank.length);
  const unpacked = tableCount < 0 ? bank : part();

  for (let index = 0; index < tableCount; index++) {
    engine.keyon_prepare_table(index);
    sendTable(part());
  }
  return [unpacked, unpacked.length];
}

/**
 * Returns a sound's volume, pan and pitch.
 * @type {(options: PlayOptions) => Argument[]}
 */
function optionArguments(options) {
  check(typeof options === "object" && options !== null, "options", "an object");
  const { volume = 1, pan = 0, pitch = 0 } = options;
  return [numberArgument("volume", volume), numberArgument("pan", pan), numberArgument("pitch", pitch)];
}

/** @type {(what: string, value: boolean) => number} */
function switchArgument(what, value) {
  check([false, true, 0, 1].includes(value), what, "true or false");
  return Number(value);
}

/** @type {(options: PlayOptions) => number} */
function flagsArgument({ restart, at }) {
  const boundaryFlag = at === undefined ? 0 : ON_BEAT_FLAG << choiceArgument("option at", BOUNDARIES, at);
  return switchArgument("option restart", restart ?? false) | boundaryFlag;
}

/** @type {(what: string, vector: Vector, length?: number) => number[]} */
function vectorArguments(what, vector, length = 3) {
  check(vector?.length === length, what, `${length} numbers`);
  return Array.from(vector, (value) => numberArgument(what, value));
}

/** @type {(values: Record<string, number>) => number[]} */
const numberArguments = (values) => Object.entries(values).map(([key, value]) => numberArgument(key, value));
/** @type {(...values: number[]) => Uint8Array} */
const floatBytes = (...values) => new Uint8Array(new Float32Array(values).buffer);

/**
 * Returns a KeyonSource without a matrix.
 * @type {(source: Source) => Uint8Array}
 */
function sourceArgument(source) {
  const ROLLOFF_OFFSET = 52;
  check(typeof source === "object" && source !== null, "source", "an object");
  const { position, rotation = UNROTATED, rolloff = "inverse", minMetres = 1, maxMetres = 500 } = source;
  const { blend = 1, spread = 0, pan = 0, reverb = 0, occlusion = 0, directivity = 0 } = source;
  const bytes = floatBytes(
    ...vectorArguments("position", position),
    ...vectorArguments("rotation", rotation, 4),
    ...numberArguments({ blend, spread, pan, reverb, occlusion, directivity, rolloff: 0, minMetres, maxMetres, matrix: 0 }),
  );
  bytes[ROLLOFF_OFFSET] = choiceArgument("rolloff", ROLLOFFS, rolloff);
  return bytes;
}

/**
 * Returns a KeyonRoom, or for no room a null pointer.
 * @type {(room: Room | null) => Argument}
 */
function roomArgument(room) {
  if (room === null) return 0;
  check(room?.corners?.length === 2, "room", "null, or an object with two corners");
  const { corners, reflectivity = 0.6, reverb = 0.5 } = room;
  const coordinates = corners.flatMap((corner) => vectorArguments("corner", corner));
  return floatBytes(...coordinates, ...numberArguments({ reflectivity, reverb }));
}

const roomForDouble = () => new Uint8Array(Float64Array.BYTES_PER_ELEMENT);
/** @type {(bytes: Argument) => number} */
const readDouble = (bytes) => new Float64Array(/** @type {Uint8Array} */ (bytes).buffer)[0];
/** @type {(bytes: Uint8Array) => string} */
const readText = (bytes) => new TextDecoder().decode(bytes);

/** The messages to and from one worklet, and the calls that wait for its replies. */
class Connection {
  /** @type {Map<number, { resolve: (reply: Reply) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #nextId = 0;
  /** Why no reply will come any more, or nothing while one will. */
  #endReason = "";
  #node;

  /**
   * @param {AudioWorkletNode} node
   * @param {(event: RawEvent) => void} onEvent
   */
  constructor(node, onEvent) {
    this.#node = node;
    node.port.onmessage = (/** @type {MessageEvent<Reply | Failure | RawEvent>} */ { data }) => {
      if ("id" in data) {
        this.#waiting.get(data.id)?.resolve(data);
        this.#waiting.delete(data.id);
      } else if ("failure" in data) {
        this.end(`the player has failed: ${data.failure}`);
      } else {
        onEvent(data);
      }
    };
    node.addEventListener("processorerror", () => this.end("the player has failed"));
    node.context.addEventListener("statechange", this.#watchContext);
  }

  /** An offline context is closed too once it has rendered, but its worklet goes on answering. */
  #watchContext = () => {
    const { context } = this.#node;
    if (context.state === "closed" && !("startRendering" in context)) this.end("the audio context is closed");
  };

  /** @type {(name: string, ...values: Argument[]) => Promise<Reply>} */
  send(name, ...values) {
    return new Promise((resolve, reject) => {
      this.#watchContext();
      if (this.#endReason) throw new Error(this.#endReason);

      const id = this.#nextId++;
      this.#node.port.postMessage(/** @satisfies {Call} */ ({ id, name, values }));
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /**
   * Rejects the calls that wait, and all later ones.
   * @param {string} reason
   */
  end(reason) {
    this.#endReason ||= reason;
    this.#node.context.removeEventListener("statechange", this.#watchContext);
    for (const { reject } of this.#waiting.values()) reject(new Error(this.#endReason));
    this.#waiting.clear();
  }
}

/** A player of banks. Its calls are those of keyon.h. */
export class Keyon {
  /** @type {((event: KeyonEvent) => void) | null} */
  onevent = null;
  /** @type {WebAssembly.Module | undefined} */
  #module;
  #isSpatial = false;
  #connection;

  /**
   * Opens a player. Connect its `node` to where it should be heard.
   * @param {BaseAudioContext} context
   * @param {ArrayBuffer} bank
   * @param {{ spatial?: boolean }} [options] With `spatial`, it loads the larger build that has 3D sound.
   * @returns {Promise<Keyon>}
   */
  static async open(context, bank, options) {
    check(Boolean(context?.audioWorklet), "context", "an audio context, on a page from HTTPS or localhost");
    const bytes = bankArgument(bank);

    const isSpatial = Boolean(options?.spatial);
    const wasmAddress = isSpatial ? new URL("keyon-3d.wasm", import.meta.url) : new URL("keyon.wasm", import.meta.url);
    const [wasm] = await Promise.all([
      fetch(wasmAddress).then((response) => response.arrayBuffer()),
      context.audioWorklet.addModule(new URL("keyon-worklet.js", import.meta.url)),
    ]);
    const processorOptions = { module: await WebAssembly.compile(wasm) };
    const nodeOptions = { numberOfInputs: 0, outputChannelCount: [2], processorOptions };

    const keyon = new Keyon(new AudioWorkletNode(context, "keyon", nodeOptions));
    keyon.#module = processorOptions.module;
    keyon.#isSpatial = isSpatial;
    try {
      await keyon.#call("open", ...keyon.#prepare(bytes), context.sampleRate);
    } catch (error) {
      await keyon.close();
      throw error;
    }
    return keyon;
  }

  /** @param {AudioWorkletNode} node */
  constructor(node) {
    /** @readonly */
    this.node = node;
    this.#connection = new Connection(node, (event) => {
      this.onevent?.({ ...event, kind: EVENT_KINDS[event.kind], name: readText(event.name) });
    });
  }

  /** @type {(bank: Uint8Array) => Argument[]} */
  #prepare(bank) {
    if (!this.#module) return [bank, bank.length];
    return prepareBank(this.#module, bank, (table) => this.node.port.postMessage(table, [table.buffer]));
  }

  /**
   * Calls the engine, and rejects with its text if it returns an error.
   * @type {(name: string, ...values: Argument[]) => Promise<Reply>}
   */
  async #call(name, ...values) {
    const reply = await this.#connection.send(name, ...values);
    if (reply.result < 0) throw new Error(readText(reply.text));
    return reply;
  }

  /** @type {(name: string, ...values: Argument[]) => Promise<void>} */
  async #request(name, ...values) {
    await this.#call(name, ...values);
  }

  /** @type {(name: string, ...values: Argument[]) => Promise<boolean>} */
  async #ask(name, ...values) {
    const reply = await this.#call(name, ...values);
    return reply.result === 1;
  }

  /**
   * Calls a function that returns text, or null.
   * @type {(name: string, ...values: Argument[]) => Promise<string | null>}
   */
  async #tell(name, ...values) {
    const reply = await this.#call(name, ...values);
    return reply.result === 0 ? null : readText(reply.text);
  }

  /** Frees the engine, after which other calls reject. A player that is closed or has failed may be closed again. */
  close = async () => {
    await Promise.allSettled([this.#connection.send("close")]);
    this.#connection.end("the player is closed");
    this.node.disconnect();
  };

  /** @type {(bank: ArrayBuffer) => Promise<void>} */
  replaceBank = async (bank) => this.#request("replace_bank", ...this.#prepare(bankArgument(bank)));
  /** @type {(name: string, bank: ArrayBuffer) => Promise<void>} */
  addBank = async (name, bank) => this.#request("add_bank", nameArgument(name), ...this.#prepare(bankArgument(bank)));
  /** @type {(name: string) => Promise<void>} */
  removeBank = async (name) => this.#request("remove_bank", nameArgument(name));
  version = async () => this.#tell("version");
  framesRendered = async () => Number((await this.#call("frames_rendered")).result);
  /** @type {(areWanted: boolean) => Promise<void>} */
  setBeatEvents = async (areWanted) => this.#request("set_beat_events", switchArgument("switch", areWanted));

  /** @type {(volume: number) => Promise<void>} */
  setMusicVolume = async (volume) => this.#request("set_music_volume", numberArgument("volume", volume));
  /** @type {(volume: number) => Promise<void>} */
  setSoundVolume = async (volume) => this.#request("set_sound_volume", numberArgument("volume", volume));
  /** @type {(decibels: number, fadeSeconds?: number) => Promise<void>} */
  duckMusic = async (decibels, fadeSeconds = 0) =>
    this.#request("duck_music", numberArgument("depth", decibels), numberArgument("fade", fadeSeconds));
  /** @type {(hz: number, fadeSeconds?: number) => Promise<void>} */
  setMusicLowPass = async (hz, fadeSeconds = 0) =>
    this.#request("set_music_low_pass", numberArgument("cutoff", hz), numberArgument("fade", fadeSeconds));
  /** @type {(isOn: boolean) => Promise<void>} */
  setLimiter = async (isOn) => this.#request("set_limiter", switchArgument("switch", isOn));
  /** @type {(name: string, volume: number, fadeSeconds?: number) => Promise<void>} */
  setGroupVolume = async (name, volume, fadeSeconds = 0) => {
    const values = [nameArgument(name), numberArgument("volume", volume), numberArgument("fade", fadeSeconds)];
    await this.#request("set_group_volume", ...values);
  };
  /** @type {(name: string) => Promise<void>} */
  pauseGroup = async (name) => this.#request("pause_group", nameArgument(name));
  /** @type {(name: string) => Promise<void>} */
  resumeGroup = async (name) => this.#request("resume_group", nameArgument(name));
  /** @type {(name: string) => Promise<void>} */
  stopGroup = async (name) => this.#request("stop_group", nameArgument(name));
  isSilent = async () => this.#ask("is_silent");

  /**
   * Lists the bank's names of one kind.
   * @param {(typeof NAME_KINDS)[number]} kind
   * @param {string} [song] The song whose sections or layers are wanted.
   * @returns {Promise<string[]>}
   */
  async names(kind, song) {
    const values = [choiceArgument("kind", NAME_KINDS, kind), nameArgument(song ?? "")];
    const names = [];
    for (;;) {
      const name = await this.#tell("name", ...values, names.length);
      if (name === null) return names;
      names.push(name);
    }
  }

  /** @type {(name: string) => Promise<void>} */
  playSong = async (name) => this.#request("play_song", nameArgument(name));
  /** @type {(name: string, seconds: number) => Promise<void>} */
  crossfadeTo = async (name, seconds) =>
    this.#request("crossfade_to", nameArgument(name), numberArgument("fade", seconds));
  stopSong = async () => this.#request("stop_song");
  /** @type {(seconds: number) => Promise<void>} */
  fadeOutSong = async (seconds) => this.#request("fade_out_song", numberArgument("fade", seconds));
  pauseSong = async () => this.#request("pause_song");
  resumeSong = async () => this.#request("resume_song");
  /** @type {(seconds: number) => Promise<void>} */
  seekSong = async (seconds) => this.#request("seek_song", numberArgument("time", seconds));
  /** @type {(scale: number) => Promise<void>} */
  setTempoScale = async (scale) => this.#request("set_tempo_scale", numberArgument("scale", scale));
  /** @type {(name: string, at: Boundary) => Promise<void>} */
  enterSection = async (name, at) =>
    this.#request("enter_section", nameArgument(name), choiceArgument("boundary", BOUNDARIES, at));
  /** @type {(name: string, volume: number, fadeSeconds?: number) => Promise<void>} */
  setLayer = async (name, volume, fadeSeconds = 0) => {
    const values = [nameArgument(name), numberArgument("volume", volume), numberArgument("fade", fadeSeconds)];
    await this.#request("set_layer", ...values);
  };
  /** @type {(name: string, at: Boundary) => Promise<void>} */
  playStinger = async (name, at) =>
    this.#request("play_stinger", nameArgument(name), choiceArgument("boundary", BOUNDARIES, at));
  isSongPlaying = async () => this.#ask("is_song_playing");
  songName = async () => this.#tell("song_name");
  sectionName = async () => this.#tell("section_name");
  saveMusic = async () => /** @type {string} */ (await this.#tell("save_music"));
  /** @type {(state: string, fadeSeconds?: number) => Promise<void>} */
  restoreMusic = async (state, fadeSeconds = 0) =>
    this.#request("restore_music", nameArgument(state), numberArgument("fade", fadeSeconds));

  /** @returns {Promise<SongTiming | null>} Null while no song is playing. */
  async songTiming() {
    const reply = await this.#connection.send("song_timing", roomForDouble(), roomForDouble(), roomForDouble());
    if (reply.result < 0) return null;
    const [bar] = new Uint32Array(/** @type {Uint8Array} */ (reply.values[0]).buffer);
    const [beatInBar, bpm] = reply.values.slice(1).map(readDouble);
    return { bar, beatInBar, bpm };
  }

  /** @returns {Promise<{ seconds: number, beat: number } | null>} Null while no song is playing. */
  async songPosition() {
    const reply = await this.#connection.send("song_position", roomForDouble(), roomForDouble());
    if (reply.result < 0) return null;
    const [seconds, beat] = reply.values.map(readDouble);
    return { seconds, beat };
  }

  /** @type {(name: string) => Promise<number>} */
  songSeconds = async (name) => {
    const reply = await this.#call("song_seconds", nameArgument(name), roomForDouble());
    const [, seconds] = reply.values;
    return readDouble(seconds);
  };

  /** @type {(name: string, options?: PlayOptions) => Promise<Play>} */
  playSound = async (name, options = {}) => {
    const values = [nameArgument(name), ...optionArguments(options), flagsArgument(options)];
    const reply = await this.#call("play_sound_with", ...values);
    return BigInt(reply.result);
  };

  /** @type {(play: Play, options: PlayOptions) => Promise<void>} */
  adjustSound = async (play, options) => this.#request("adjust_sound", playArgument(play), ...optionArguments(options));
  /** @type {(play: Play) => Promise<void>} */
  releaseSound = async (play) => this.#request("release_sound", playArgument(play));
  /** @type {(play: Play) => Promise<void>} */
  stopSound = async (play) => this.#request("stop_sound", playArgument(play));
  stopAllSounds = async () => this.#request("stop_all_sounds");
  /** @type {(play: Play) => Promise<boolean>} */
  isSoundPlaying = async (play) => this.#ask("is_sound_playing", playArgument(play));
  /** @type {(mode: (typeof MODES)[number]) => Promise<void>} */
  setSoundMode = async (mode) => this.#request("set_sound_mode", choiceArgument("mode", MODES, mode));
  /** @type {(sounds: number) => Promise<void>} */
  setVoiceLimit = async (sounds) => this.#request("set_voice_limit", numberArgument("limit", sounds));

  /** @type {(name: string, rules: SoundRules) => Promise<void>} */
  setSoundRules = async (name, rules) => {
    check(typeof rules === "object" && rules !== null, "rules", "an object");
    const { priority = 50, instances = 0, cooldown = 0, duck = 0 } = rules;
    const values = numberArguments({ priority, instances, cooldown, duck });
    await this.#request("set_sound_rules", nameArgument(name), ...values);
  };

  /** @type {(name: string, ...values: Argument[]) => Promise<Reply>} */
  async #callSpatial(name, ...values) {
    if (!this.#isSpatial) throw new Error("3D sound needs a player that is opened with { spatial: true }");
    return this.#call(name, ...values);
  }

  /** @type {(name: string, ...values: Argument[]) => Promise<void>} */
  async #requestSpatial(name, ...values) {
    await this.#callSpatial(name, ...values);
  }

  /** @type {(position: Vector, rotation?: Vector) => Promise<void>} */
  setListener = async (position, rotation = UNROTATED) => {
    const vectors = [vectorArguments("position", position), vectorArguments("rotation", rotation, 4)];
    await this.#requestSpatial("set_listener", ...vectors.map((vector) => floatBytes(...vector)));
  };

  /** @type {(name: string, source: Source, options?: PlayOptions) => Promise<Play>} */
  playSoundAt = async (name, source, options = {}) => {
    const [volume, , pitch] = optionArguments(options);
    const values = [nameArgument(name), sourceArgument(source), volume, pitch, flagsArgument(options)];
    return BigInt((await this.#callSpatial("play_sound_at", ...values)).result);
  };

  /** @type {(play: Play, source: Source) => Promise<void>} */
  placeSound = async (play, source) => this.#requestSpatial("place_sound", playArgument(play), sourceArgument(source));
  /** @type {(play: Play, velocity: Vector) => Promise<void>} */
  setSoundVelocity = async (play, velocity) =>
    this.#requestSpatial("set_sound_velocity", playArgument(play), ...vectorArguments("velocity", velocity));
  /** @type {(velocity: Vector) => Promise<void>} */
  setListenerVelocity = async (velocity) =>
    this.#requestSpatial("set_listener_velocity", ...vectorArguments("velocity", velocity));
  /** @type {(scale: number) => Promise<void>} */
  setDopplerScale = async (scale) => this.#requestSpatial("set_doppler_scale", numberArgument("scale", scale));
  /** @type {(room: Room | null) => Promise<void>} */
  setRoom = async (room) => this.#requestSpatial("set_room", roomArgument(room));
  /** @type {(sources: number) => Promise<void>} */
  setHrtfLimit = async (sources) => this.#requestSpatial("set_hrtf_limit", numberArgument("limit", sources));
  /** @type {(hasSpeakers: boolean) => Promise<void>} */
  setSpeakerMode = async (hasSpeakers) => this.#requestSpatial("set_speaker_mode", switchArgument("switch", hasSpeakers));
}

// The microphone, from the moment that the visitor allows it until it is closed.

/** What a browser does for a call would change the levels and take a held note for noise. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

export class Microphone {
  /**
   * Why nothing more is recorded.
   * @type {string | undefined}
   */
  failure;
  #context = new AudioContext();
  /** @type {Float32Array[]} */
  #blocks = [];
  /** @type {Promise<MediaStream | undefined>} */
  #stream;

  constructor() {
    this.#stream = this.#ask().catch((error) => void (this.failure = error.message));
    this.#stream.then((stream) => stream && this.#record(stream)).catch((error) => (this.failure = error.message));
  }

  get rate() {
    return this.#context.sampleRate;
  }

  /** Takes the oldest block of mono samples. */
  takeBlock() {
    return this.#blocks.shift();
  }

  close() {
    this.#context.close();
    this.#stream.then((stream) => stream?.getTracks().forEach((track) => track.stop()));
  }

  async #ask() {
    if (!isSecureContext) throw new Error("a browser records only on a page from HTTPS or localhost");
    return navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
  }

  /** @param {MediaStream} stream */
  async #record(stream) {
    stream.getTracks()[0].onended = () => (this.failure = "it has gone");
    await this.#context.audioWorklet.addModule(new URL("microphone-worklet.js", import.meta.url));

    /** @type {AudioWorkletNodeOptions} */
    const options = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" };
    const node = new AudioWorkletNode(this.#context, "keyon-microphone", options);
    node.port.onmessage = ({ data }) => this.#blocks.push(data);
    this.#context.createMediaStreamSource(stream).connect(node);
    await this.#context.resume();
  }
}

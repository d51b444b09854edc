// MIDI keyboards. The browser asks the user's leave when they are first listed.

export class MidiInputs {
  onChange = () => {};
  /** @type {MIDIAccess | undefined} */
  #access;
  /** @type {MIDIInput | undefined} */
  #connected;
  #hasAsked = false;
  #refusal = "";

  /** Lists the inputs that are plugged in. There are none until the user has answered. */
  names() {
    if (!navigator.requestMIDIAccess) throw new Error("this browser has no Web MIDI");
    if (this.#refusal) throw new Error(this.#refusal);

    if (!this.#hasAsked) {
      this.#hasAsked = true;
      navigator.requestMIDIAccess().then(
        (access) => (this.#access = access),
        () => (this.#refusal = "the browser does not allow MIDI here"),
      );
    }
    return this.#inputs().map((input) => input.name ?? input.id);
  }

  /** @type {(name: string, receive: (message: Uint8Array) => void) => void} */
  connect(name, receive) {
    this.disconnect();
    this.#connected = this.#inputs().find((input) => (input.name ?? input.id) === name);
    if (!this.#connected) return;

    this.#connected.onmidimessage = ({ data }) => {
      if (data) receive(data);
      this.onChange();
    };
  }

  disconnect() {
    if (this.#connected) this.#connected.onmidimessage = null;
    this.#connected = undefined;
  }

  #inputs() {
    return [...(this.#access?.inputs.values() ?? [])].filter((input) => input.state === "connected");
  }
}

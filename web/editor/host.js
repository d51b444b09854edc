// All that the editor asks of the page. src/platform/web/host.rs is the other side.

import { MidiInputs } from "./midi.js";
import { SoundOutput } from "./sound.js";

/** @import { WorkStore } from "./store.js" */

/** A browser may still be reading a download for a while after the click. */
const DOWNLOAD_MILLISECONDS = 60_000;

export class Host {
  /** The page's address, without what it was asked to open. */
  pageAddress = location.origin + location.pathname;
  midi = new MidiInputs();
  #hasUnsavedWork = false;
  #wake = () => {};

  /**
   * @param {WebAssembly.Module} module
   * @param {WorkStore} store
   */
  constructor(module, store) {
    this.sound = new SoundOutput(module);
    this.store = store;

    // Once there is work of the visitor's own, a reload must bring that, and not the link or the example again.
    store.onOwnWork = () => history.replaceState(null, "", this.pageAddress);
    addEventListener("beforeunload", (event) => {
      store.flush();
      if (this.#hasUnsavedWork && store.failure) event.preventDefault();
    });
  }

  /**
   * Takes the function that asks an idle editor for a frame.
   * @param {() => void} wake
   */
  wakeWith(wake) {
    this.#wake = wake;
    this.midi.onChange = wake;
    this.store.onChange = wake;
    this.sound.onFailure = wake;
  }

  /**
   * Shows the window's title, and tells a screen reader the open dialog or the status line.
   * @type {(title: string, hasUnsavedWork: boolean, status: string) => void}
   */
  showState(title, hasUnsavedWork, status) {
    this.#hasUnsavedWork = hasUnsavedWork;
    if (document.title !== title) document.title = title;

    const element = /** @type {HTMLElement} */ (document.querySelector("#status"));
    if (element.textContent !== status) element.textContent = status;
  }

  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
  download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
  }

  /**
   * Opens the browser's chooser. `answer` gets nothing if the user cancels.
   * @type {(accept: string, answer: (name?: string, bytes?: Uint8Array) => void) => void}
   */
  chooseFile(accept, answer) {
    const input = document.createElement("input");
    input.type = "file";
    input.accept = accept;
    input.onchange = input.oncancel = async () => {
      const file = input.files?.[0];
      const content = await file?.arrayBuffer().catch(() => undefined);
      answer(file?.name, content && new Uint8Array(content));
      this.#wake();
    };
    input.click();
  }

  /** @type {(name: string) => string | null} */
  readSetting(name) {
    try {
      return localStorage.getItem(`keyon/${name}`);
    } catch {
      return null;
    }
  }

  /**
   * Keeps settings or a theme, if the browser allows it. If not, the store of work tells the user.
   * @type {(name: string, text: string) => void}
   */
  writeSetting(name, text) {
    try {
      localStorage.setItem(`keyon/${name}`, text);
    } catch (error) {
      console.warn(`${name} cannot be kept:`, error);
    }
  }
}

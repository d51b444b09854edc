// Works the editor in a page as a user does, with keys and the mouse, and listens to it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The editor draws on a canvas, so places in it count for this size only. */
export const VIEWPORT = { width: 1280, height: 720 };

/** Runs in the page, before its scripts. Passes all that goes to the loudspeakers to `globalThis.ear` too. */
function installEar() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const analyser = new AnalyserNode(this.context, { fftSize: 32768 });
      connect.call(this, analyser);
      globalThis.ear = {
        context: this.context,
        lastSamples() {
          const samples = new Float32Array(analyser.fftSize);
          analyser.getFloatTimeDomainData(samples);
          return samples;
        },
      };
    }
    return connect.call(this, target, ...rest);
  };
}

export class EditorPage {
  /** Opens a tab. The test fails if a script of the page throws. */
  static async open(test, profile, address) {
    const page = await profile.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    test.after(() => assert.deepEqual(errors, []));

    await page.addInitScript(installEar);
    await page.goto(address);
    const editor = new EditorPage(page);
    await editor.#waitUntilLoaded();
    return editor;
  }

  constructor(page) {
    this.page = page;
  }

  async reload() {
    await this.page.reload();
    await this.#waitUntilLoaded();
  }

  async #waitUntilLoaded() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.settle();
  }

  /** Waits for the frames that the editor takes to act on input and to lay out what that opens. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    });
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** Runs a command by its name, from the palette. */
  async run(name) {
    await this.press("Control+p");
    await this.page.keyboard.type(name);
    await this.settle();
    await this.press("Enter");
  }

  async drop(name, bytes) {
    await this.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, [...bytes]]);
  }

  /** Waits until the open dialog's title, or else the status line, has a text. */
  async says(text) {
    const status = this.page.getByRole("status");
    await status.filter({ hasText: text }).waitFor({ state: "attached" }).catch(async () => {
      assert.fail(`The editor says "${await status.textContent()}", and not "${text}"`);
    });
    await this.settle();
  }

  async isTitled(name) {
    await this.page.waitForFunction((name) => document.title.includes(name), name);
    await this.settle();
  }

  async isHeard() {
    await this.page.waitForFunction(() => globalThis.ear?.lastSamples().some((sample) => sample > 0.02));
  }

  /** Returns the file that an action downloads. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    await this.settle();
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async savedText() {
    const { bytes } = await this.download(() => this.press("Control+Shift+S", "Enter"));
    return bytes.toString();
  }
}

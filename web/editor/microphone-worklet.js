// Hands each block that the microphone records to the page.

class MicrophoneProcessor extends AudioWorkletProcessor {
  /** @param {Float32Array[][]} inputs */
  process([[samples]]) {
    if (samples) this.port.postMessage(samples);
    return true;
  }
}

registerProcessor("keyon-microphone", MicrophoneProcessor);

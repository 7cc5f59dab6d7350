// A recorder on the headphone socket.

import type { World } from "./browser.ts";

/** It is on the audio thread, so it misses nothing while the page is busy. */
const WORKLET = `registerProcessor("recorder", class extends AudioWorkletProcessor {
  process([[left = new Float32Array(128), right = left]]) {
    this.port.postMessage([left, right]);
    return true;
  }
});`;

/** Runs in the page. A worklet takes time to load, so the page's next context is made beforehand. */
async function plugIn([worklet, sampleRate]) {
  const Real = AudioContext;
  const context = new Real({ sampleRate, latencyHint: "playback" });
  await context.suspend();
  await context.audioWorklet.addModule(worklet);
  const recorder = new AudioWorkletNode(context, "recorder", { channelCount: 2, channelCountMode: "explicit" });
  const blocks = [];
  recorder.port.onmessage = ({ data }) => blocks.push(data);
  recorder.connect(context.destination);
  Object.defineProperty(context, "destination", { value: recorder });
  globalThis.lineIn = { context, blocks };
  globalThis.AudioContext = new Proxy(Real, {
    construct() {
      globalThis.AudioContext = Real;
      return context;
    },
  });
}

/** Runs in the page. Gives each channel as 16-bit samples, in base 64. */
function channels() {
  return [0, 1].map((channel) => {
    const samples = globalThis.lineIn.blocks.flatMap((block) => [...block[channel]]);
    const bytes = new Uint8Array(Int16Array.from(samples, (sample) => Math.round(sample * 32767)).buffer);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  });
}

function wavOf(samples: Buffer, rate: number) {
  const header = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x02\0\x10\0data....", "latin1");
  const fields = { 4: samples.length + 36, 24: rate, 28: 2 * rate, 40: samples.length };
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at));
  return Buffer.concat([header, samples]);
}

/** Records all that reaches the destination of the next context that the page makes. */
export async function recordOutput({ page, site }: World, rate = 48_000) {
  await page.evaluate(plugIn, [site.put("recorder.js", WORKLET), rate]);
  return {
    state: () => page.evaluate(() => globalThis.lineIn.context.state),
    async take() {
      const [left, right] = (await page.evaluate(channels)).map((text) => Buffer.from(text, "base64"));
      const samples = Array.from({ length: left.length / 2 }, (_, index) => left.readInt16LE(2 * index) / 32767);
      return { samples, isMono: left.equals(right), wav: wavOf(left, rate) };
    },
  };
}

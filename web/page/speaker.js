// Plays the machine's samples as blocks laid end to end, at their own rate so that no seam is heard.

const BLOCK = 1024;
/** In seconds. It must outlast the longest frame. */
const LEAD = 0.12;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** The sample at which the next block starts. */
  #next = 0;

  /**
   * A browser allows it only during a key or a touch.
   * @param {number} sampleRate
   */
  start(sampleRate) {
    try {
      this.#context ??= new AudioContext({ sampleRate });
      this.#context.resume().catch(() => {});
    } catch {
      // With no Web Audio, as with no device, the game goes on in silence.
    }
  }

  /** @param {(length: number) => Float32Array} render */
  fill(render) {
    const context = this.#context;
    if (context?.state !== 'running') return;
    const now = Math.ceil(context.currentTime * context.sampleRate);
    if (this.#next < now) this.#next = now + BLOCK;
    for (; this.#next < now + LEAD * context.sampleRate; this.#next += BLOCK) {
      const buffer = context.createBuffer(1, BLOCK, context.sampleRate);
      buffer.getChannelData(0).set(render(BLOCK));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.#next / context.sampleRate);
    }
  }
}

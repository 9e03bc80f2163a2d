// The canvas, and what is said of it to a screen reader.

import { element } from './dom.js';

export const WIDTH = 640;
export const HEIGHT = 480;
const LINES_KEPT = 200;

export class Monitor {
  canvas = element('screen', HTMLCanvasElement);
  #frame = element('monitor', HTMLElement);
  #log = element('narration', HTMLElement);
  /** Pixels of the device to one of the game's. */
  #scale = 1;

  constructor() {
    const stage = element('stage', HTMLElement);
    new ResizeObserver(() => this.#fit(stage)).observe(stage);
  }

  /**
   * A whole number keeps pixels even, but a phone or a small window has no room to spare.
   * @param {HTMLElement} stage
   */
  #fit(stage) {
    const room = Math.min(stage.clientWidth / WIDTH, stage.clientHeight / HEIGHT) * devicePixelRatio;
    const isCrisp = room >= 2 && !matchMedia('(pointer: coarse)').matches;
    this.#scale = isCrisp ? Math.floor(room) : room;
    this.#frame.classList.toggle('crisp', isCrisp);
    this.#frame.style.width = `${(WIDTH * this.#scale) / devicePixelRatio}px`;
    this.#frame.style.height = `${(HEIGHT * this.#scale) / devicePixelRatio}px`;
  }

  /** @param {Uint8Array} rgba */
  show(rgba) {
    this.canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba), WIDTH), 0, 0);
  }

  /** @param {boolean} isOn */
  setCrt(isOn) {
    this.#frame.classList.toggle('crt', isOn && this.#scale >= 2 && Number.isInteger(this.#scale));
  }

  /** @param {string} lines */
  narrate(lines) {
    for (const line of lines.split('\n').filter(Boolean)) {
      this.#log.appendChild(document.createElement('p')).textContent = line;
    }
    while (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }
}

// A standard gamepad, as keys. It spells words as an arcade machine does.

import { FIRST_REPEAT, REPEAT } from './input.js';

/** By the number of the button. */
const KEYS = ['Enter', 'Esc', 'j', 'Tab', 'PageUp', 'PageDown', 'w', 'q', 'F1', 'F3', 'F2', 'F5', 'Up', 'Down', 'Left', 'Right'];
const TILT = 0.6;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789', 'Space'];

export class Gamepads {
  /** When each key that is held next repeats. @type {Map<string, number>} */
  #held = new Map();
  /** The place in LETTERS of the one being chosen, or -1. */
  #letter = -1;

  /**
   * @param {number} now
   * @param {boolean} isTyping
   * @param {import('./input.js').Controls} controls
   */
  poll(now, isTyping, controls) {
    const down = new Set(connected().flatMap(keysDown));
    for (const key of this.#held.keys()) if (!down.has(key)) this.#held.delete(key);
    if (!isTyping) this.#letter = -1;
    for (const key of down) {
      const due = this.#held.get(key);
      if (due !== undefined && now < due) continue;
      this.#held.set(key, now + (due === undefined ? FIRST_REPEAT : REPEAT));
      (isTyping ? this.#spell(key) : [key]).forEach((it) => controls.press(it, it, due !== undefined));
    }
  }

  /**
   * Up and down choose a letter, right keeps it, and left rubs one out.
   * @param {string} key
   */
  #spell(key) {
    const chosen = this.#letter;
    if (key === 'Up' || key === 'Down') {
      this.#letter = key === 'Down' ? (chosen + 1) % LETTERS.length : (chosen > 0 ? chosen : LETTERS.length) - 1;
      return [...(chosen < 0 ? [] : ['Backspace']), LETTERS[this.#letter]];
    }
    this.#letter = -1;
    return key === 'Left' ? ['Backspace'] : [key].filter((it) => it === 'Enter' || it === 'Esc');
  }
}

function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The browser has no gamepads, or a permissions policy forbids them.
    return [];
  }
}

/** @param {Gamepad} pad */
function keysDown({ buttons, axes: [x = 0, y = 0] }) {
  const [tilt, ways] = Math.abs(x) > Math.abs(y) ? [x, ['Left', 'Right']] : [y, ['Up', 'Down']];
  const stick = Math.abs(tilt) > TILT ? [ways[tilt < 0 ? 0 : 1]] : [];
  return [...KEYS.filter((_, index) => buttons[index]?.pressed), ...stick];
}

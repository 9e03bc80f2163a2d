// Keys, the mouse and touch, as the game's keys and clicks.

import { element, toggleFullScreen } from './dom.js';
import { HEIGHT, WIDTH } from './monitor.js';

/**
 * @typedef {object} Controls
 * @property {(typed: string, command?: string, isRepeat?: boolean) => boolean} press
 * @property {(x: number, y: number) => void} click
 * @property {(isUp: boolean) => void} wheel
 */

/** @type {Record<string, string>} */
const NAMES = { ArrowUp: 'Up', ArrowDown: 'Down', ArrowLeft: 'Left', ArrowRight: 'Right', Escape: 'Esc', ' ': 'Space' };
/** In milliseconds, for a button that is held. */
export const FIRST_REPEAT = 350;
export const REPEAT = 110;
/** A touchpad's scrolling comes in crumbs. */
const PIXELS_PER_NOTCH = 50;
/** The text field always holds this, so that a Backspace has something to take. */
const BAIT = ' ';

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Controls} controls
 */
export function listen(canvas, controls) {
  addEventListener('keydown', (event) => onKey(event, controls));
  canvas.addEventListener('click', (event) => {
    const box = canvas.getBoundingClientRect();
    controls.click(((event.clientX - box.left) * WIDTH) / box.width, ((event.clientY - box.top) * HEIGHT) / box.height);
  });
  canvas.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    controls.press('Esc');
  });
  let scrolled = 0;
  canvas.addEventListener('wheel', (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * PIXELS_PER_NOTCH;
    if (Math.abs(scrolled) < PIXELS_PER_NOTCH) return;
    controls.wheel(scrolled < 0);
    scrolled = 0;
  }, { passive: false });
  document.querySelectorAll('button').forEach((button) => listenToButton(button, controls));
  listenToField(element('typing', HTMLInputElement), controls);
}

/**
 * @param {KeyboardEvent} event
 * @param {Controls} controls
 */
function onKey(event, controls) {
  const isForPage = event.target instanceof Element && event.target.closest('nav, dialog');
  // AltGr comes as Ctrl and Alt together.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey) || (event.key === 'Tab' && event.shiftKey);
  if (isForPage || isShortcut || event.isComposing || event.key === 'F12') return;
  if (event.key === 'F11' || (event.key === 'Enter' && event.altKey)) {
    event.preventDefault();
    return toggleFullScreen();
  }
  const typed = NAMES[event.key] ?? event.key;
  // Where a layout has other things on these keys, menus still get their digits and Latin letters.
  const isForeign = typed.length === 1 && typed > '~';
  const [, plain] = /^(?:Digit|Key)(.)$/.exec(event.code) ?? [];
  const isDigit = event.code.startsWith('Digit') && !event.shiftKey && !event.altKey;
  const command = plain && (isForeign || isDigit) ? plain.toLowerCase() : typed;
  if (controls.press(typed, command, event.repeat)) event.preventDefault();
}

/**
 * @param {HTMLButtonElement} button
 * @param {Controls} controls
 */
function listenToButton(button, controls) {
  const key = button.dataset.key;
  if (!key) return;
  let timer = 0;
  let wasPointedAt = false;
  const repeat = () => {
    controls.press(key, key, true);
    timer = setTimeout(repeat, REPEAT);
  };
  button.addEventListener('pointerdown', (event) => {
    // So that a phone's keyboard stays up.
    event.preventDefault();
    clearTimeout(timer);
    wasPointedAt = true;
    controls.press(key);
    timer = setTimeout(repeat, FIRST_REPEAT);
  });
  // Assistive tools may send a click alone. One with no count is never a pointer's.
  button.addEventListener('click', (event) => {
    if (!wasPointedAt || event.detail === 0) controls.press(key);
    wasPointedAt = false;
  });
  for (const ending of ['pointerup', 'pointercancel', 'pointerleave']) {
    button.addEventListener(ending, () => clearTimeout(timer));
  }
}

/**
 * A phone's keyboard sends no keys, only changes to a field.
 * @param {HTMLInputElement} field
 * @param {Controls} controls
 */
function listenToField(field, controls) {
  let before = BAIT;
  field.addEventListener('focus', () => (field.value = before = BAIT));
  field.addEventListener('blur', () => (field.value = ''));
  field.addEventListener('input', () => {
    const [old, now] = [[...before], [...field.value]];
    let same = 0;
    while (same < old.length && old[same] === now[same]) same += 1;
    old.slice(same).forEach(() => controls.press('Backspace'));
    now.slice(same).forEach((letter) => controls.press(NAMES[letter] ?? letter));
    field.value ||= BAIT;
    before = field.value;
  });
}

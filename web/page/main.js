// Loads the game, and runs it: the clock, and the joins between the machine and the page.

import { describe, element, toggleFullScreen } from './dom.js';
import { readPicked, showFiles } from './files.js';
import init, { Bundle, Player } from './freedom.js';
import { Gamepads } from './gamepad.js';
import { listen } from './input.js';
import { Monitor } from './monitor.js';
import { Speaker } from './speaker.js';
import { Saves, Superseded } from './storage.js';

// In milliseconds.
const TICK = 1000 / 60;
const CATCH_UP_LIMIT = 250;
const SOUND_EVERY = 25;
const KEEP_EVERY = 1000;
const COMPLAIN_EVERY = 60_000;

const saves = new Saves();
let isOver = false;

/** @param {string} news */
function stop(news) {
  if (!isOver) showFiles(saves, news, true);
  isOver = true;
  element('loading', HTMLElement).hidden = true;
}

/**
 * After a crash the machine cannot be trusted, so nothing more is asked of it.
 * @template T
 * @param {() => T} act
 */
function guarded(act) {
  try {
    return isOver ? undefined : act();
  } catch (error) {
    stop(`The game has crashed (${describe(error)}). These are its files as they were a moment before.`);
  }
}

async function download() {
  const progress = element('progress', HTMLProgressElement);
  const response = await fetch('freedom_bg.wasm');
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  progress.max = Number(progress.dataset.size);
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    progress.value += part.value.length;
  }
  return new Blob(chunks).arrayBuffer();
}

/** @param {import('./storage.js').Files} files */
function bundled(files) {
  const bundle = new Bundle();
  files.forEach((bytes, name) => bundle.put(name, bytes));
  return bundle;
}

class Game {
  #player;
  #monitor = new Monitor();
  #speaker = new Speaker();
  #gamepads = new Gamepads();
  #due = performance.now();
  #nextComplaint = 0;
  #isUploading = false;
  /** @type {import('./input.js').Controls} */
  #controls = {
    press: (typed, command = typed, isRepeat = false) => this.#act(() => this.#player.press(typed, command, isRepeat)) ?? false,
    click: (x, y) => this.#act(() => this.#player.click(x, y)),
    wheel: (isUp) => guarded(() => this.#player.wheel(isUp)),
  };

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    listen(this.#monitor.canvas, this.#controls);
    this.#monitor.canvas.focus();
    setInterval(() => document.hidden || guarded(() => this.#speaker.fill((length) => player.sound(length))), SOUND_EVERY);
    setInterval(() => this.#keep(), KEEP_EVERY);
    document.addEventListener('visibilitychange', () => this.#keep());
    element('show-files', HTMLElement).onclick = () => this.#keep().then(() => this.#showFiles());
    element('full-screen', HTMLElement).hidden = !document.fullscreenEnabled;
    element('full-screen', HTMLElement).onclick = () => {
      toggleFullScreen();
      this.#monitor.canvas.focus();
    };
    this.#onPicked('upload', (files) => this.#upload(files));
    this.#onPicked('import', (files) => guarded(() => player.offer(bundled(files))));
    this.#frame(this.#due);
  }

  /**
   * Does what a key or a touch asks, and whatever a browser allows only then.
   * @template T
   * @param {() => T} gesture
   */
  #act(gesture) {
    return guarded(() => {
      const outcome = gesture();
      this.#speaker.start(Player.sample_rate());
      if (this.#player.take_request_for_files()) element('import', HTMLElement).click();
      if (this.#player.has_quit()) void this.#keep().then(() => stop('You have left the game.'));
      return outcome;
    });
  }

  /** @param {number} now */
  #frame(now) {
    guarded(() => {
      this.#gamepads.poll(now, this.#player.is_typing(), this.#controls);
      if (now > this.#due + CATCH_UP_LIMIT) this.#due = now;
      for (; this.#due <= now; this.#due += TICK) this.#player.tick(document.hasFocus());
      const picture = this.#player.picture();
      if (picture) {
        this.#monitor.show(picture);
        this.#monitor.narrate(this.#player.narration());
      }
      this.#monitor.setCrt(this.#player.is_crt());
      requestAnimationFrame((next) => this.#frame(next));
    });
  }

  async #keep() {
    if (this.#isUploading) return;
    const bundle = guarded(() => this.#player.changes());
    if (!bundle) return;
    const changes = new Map(bundle.names().map((name) => [name, bundle.bytes(name)]));
    bundle.free();
    try {
      await saves.keep(changes);
    } catch (error) {
      if (error instanceof Superseded) {
        stop('The game has been opened in another tab, which now has the saves. These are as this tab left them.');
      } else if (performance.now() >= this.#nextComplaint) {
        this.#nextComplaint = performance.now() + COMPLAIN_EVERY;
        guarded(() => this.#player.notify('The browser is not keeping your saves. Download them from Saves.'));
      }
    }
  }

  /** @param {string} [news] */
  #showFiles(news) {
    const usual = saves.files.size > 0 ? 'These are the same files as on the desktop.' : 'Nothing has been saved yet.';
    if (!isOver) showFiles(saves, news ?? usual, false);
  }

  /**
   * @param {string} id
   * @param {(files: import('./storage.js').Files) => unknown} take
   */
  #onPicked(id, take) {
    const picker = element(id, HTMLInputElement);
    picker.onchange = () => readPicked(picker).then(take).catch((error) => this.#showFiles(describe(error)));
  }

  /** @param {import('./storage.js').Files} files */
  async #upload(files) {
    const placed = new Map([...files].map(([name, bytes]) => [this.#player.place_for(name, bytes), bytes]));
    if (placed.size < files.size) throw new Error('Two of those would take the same place. Upload them one at a time.');
    const taken = [...placed.keys()].filter((name) => saves.files.has(name));
    if (taken.length > 0 && !confirm(`Replace ${taken.join(', ')}?`)) return;
    await this.#keep();
    // The machine's files must not be written over the new ones.
    this.#isUploading = true;
    try {
      await saves.replace(placed);
      stop('The files have been uploaded.');
      location.reload();
    } catch (error) {
      this.#isUploading = false;
      this.#showFiles(`The browser would not keep the upload (${describe(error)}). Your game and its files are as they were.`);
    }
  }
}

async function start() {
  const isRefused = await saves.open().then(() => false, () => true);
  if (typeof WebAssembly !== 'object') {
    return stop('This browser has no WebAssembly, or has it turned off, and the game cannot run without it.');
  }
  await init({ module_or_path: await download() });
  const asked = new URLSearchParams(location.search).get('seed') ?? '';
  const player = new Player(BigInt(/^\d{1,19}$/.test(asked) ? asked : Date.now()), bundled(saves.files));
  if (isRefused) player.notify('The browser refuses storage. Download your saves before you leave.');
  element('loading', HTMLElement).hidden = true;
  new Game(player);
  // Without one it still plays, but not offline.
  navigator.serviceWorker?.register('worker.js').catch(() => {});
}

addEventListener('beforeunload', (event) => {
  if (saves.hasUnwritten) event.preventDefault();
});
start().catch((error) => stop(`The game could not be loaded (${describe(error)}).`));

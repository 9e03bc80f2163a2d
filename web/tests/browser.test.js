import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { chromium } from 'playwright-core';

import { hears, press, serve } from './site.js';

/** In milliseconds. Only a failure should reach it, however slow the build. */
const PATIENCE = 120_000;
const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const folder = mkdtempSync(join(tmpdir(), 'freedom-'));
let browser, site;

before(async () => {
  site = await serve();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

after(async () => {
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
});

const desktop = (script) => execFileSync(process.env.FREEDOM, ['run', '-'], { input: script, cwd: folder, encoding: 'utf8' });
const tells = (page, words) => page.locator('#files-news', { hasText: words }).waitFor();
const upload = (name, contents) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) });
const refuseStorage = () => void (indexedDB.open = () => { throw new DOMException('no'); });
const crash = async () => void ((await import('./freedom.js')).Player.prototype.tick = () => { throw new Error('on purpose'); });

async function shoot(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
}

/** A page with storage of its own. */
async function visit(t, { prepare, address = site.address, ...options } = {}) {
  const context = await browser.newContext({ serviceWorkers: 'block', ...options });
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  page.on('request', (request) => assert.match(request.url(), new RegExp(`^(blob:)?${address}`)));
  await page.goto(`${address}?seed=5`);
  return page;
}

async function begin(page) {
  await hears(page, 'Press any key');
  await press(page, 'Enter q Escape');
  await hears(page, 'Encamp');
}

/** The Saves dialog is shown only once everything has been written. */
async function openSaves(page) {
  await page.click('#show-files');
  await page.locator('#files').waitFor();
}

async function closeSaves(page) {
  await page.click('text=Close');
  await page.locator('#screen:focus').waitFor();
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(`text=${name}`)]);
  return readFileSync(await file.path());
}

test('keys give the frame that the desktop gives, and options can be uploaded', async (t) => {
  const page = await visit(t, { viewport: { width: 1440, height: 980 } });
  await hears(page, 'Press any key');
  await openSaves(page);
  await Promise.all([page.waitForEvent('load'), page.setInputFiles('#upload', upload('Options.TXT', 'animation off\ncrt on'))]);
  await begin(page);
  await press(page, 'Tab Backspace Escape m ArrowUp');
  desktop('seed 5\nkey Enter q Esc Tab Backspace Esc m Up\nshot frame.png');
  const golden = [...readFileSync(join(folder, 'frame.png'))];
  await page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(640, 480).getContext('2d');
    context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    window.golden = context.getImageData(0, 0, 640, 480).data;
  }, golden);
  await page.waitForFunction(() => {
    const shown = document.querySelector('canvas').getContext('2d').getImageData(0, 0, 640, 480).data;
    return shown.every((byte, index) => byte === window.golden[index]);
  });
  assert.equal((await page.locator('#monitor.crt').boundingBox()).width, 1280);
  await shoot(page, 'desktop');
});

test('a game goes on after a reload with no network, and its save opens on the desktop', async (t) => {
  const { address, close } = await serve();
  t.after(close);
  const page = await visit(t, { address, serviceWorkers: 'allow' });
  await begin(page);
  await press(page, 'm ArrowRight F5');
  await openSaves(page);
  await shoot(page, 'saves');
  writeFileSync(join(folder, 'quick.sav'), await download(page, 'quick.sav'));
  const hash = (script) => JSON.parse(desktop(`${script}\nstate`)).hash;
  assert.equal(hash('load quick.sav'), hash('seed 5\nkey Enter q Esc m Right'));
  await page.evaluate(() => navigator.serviceWorker.ready);
  close();
  await page.reload();
  await hears(page, 'Press any key');
  await press(page, 'Enter c');
  await hears(page, 'Day 1');
});

test('a reload takes up a new build, whole, though another tab is open', async (t) => {
  let build = 'old';
  const { address, close } = await serve((name, contents) => {
    if (name === 'worker.js') return String(contents).replace("VERSION = '", `$&${build}`);
    return name.endsWith('.js') ? `${contents}\n(window.builds ??= new Set()).add('${build}');` : contents;
  });
  t.after(close);
  const page = await visit(t, { address, serviceWorkers: 'allow' });
  const builds = (tab) => hears(tab, 'Press any key').then(() => tab.evaluate(() => [...window.builds]));
  await page.evaluate(() => navigator.serviceWorker.ready);
  const other = await page.context().newPage();
  await other.goto(address);
  assert.deepEqual(await builds(other), ['old']);
  build = 'new';
  await other.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    if (!registration.waiting) await new Promise((resolve) => (registration.installing.onstatechange = resolve));
  });
  assert.match(await other.evaluate(async () => (await fetch('main.js')).text()), /add\('old'\)/);
  await page.reload();
  assert.deepEqual(await builds(page), ['new']);
});

test('a recording replays to the hash that it has on the desktop', async (t) => {
  const script = `seed 3\nstart depths\nkey > ${'a q Enter Enter Esc '.repeat(12)}\nstate`;
  const page = await visit(t);
  await hears(page, 'Press any key');
  assert.equal(await page.evaluate(async (it) => (await import('./freedom.js')).replay(it), script), desktop(script));
});

test('a phone plays by touch, and what is typed stays text', async (t) => {
  const page = await visit(t, PHONE);
  await hears(page, 'Press any key');
  await page.tap('#screen');
  await hears(page, 'Quick Start');
  await page.tap('[data-key=Down]');
  await page.tap('[data-key=Up]');
  await page.tap('[data-key=Enter]');
  await page.tap('[data-key=Esc]');
  await hears(page, 'Encamp');
  await page.tap('#typing');
  await page.keyboard.insertText('u<b>hi');
  await hears(page, '<b>hi');
  assert.equal(await page.locator('#narration b').count(), 0);
  await shoot(page, 'phone');
  await page.setViewportSize({ width: 800, height: 370 });
  await page.tap('[data-key=Esc]');
  await shoot(page, 'phone-sideways');
});

test('a button on the pad is one key, whether it is tapped or only clicked', async (t) => {
  const page = await visit(t, PHONE);
  await hears(page, 'Press any key');
  await page.evaluate(async () => {
    window.keys = [];
    (await import('./freedom.js')).Player.prototype.press = (key, _, isRepeat) => isRepeat || window.keys.push(key);
  });
  await page.tap('[data-key=Up]');
  await page.dispatchEvent('[data-key=Down]', 'click');
  await page.dispatchEvent('[data-key=Left]', 'click', { detail: 1 });
  assert.deepEqual(await page.evaluate(() => window.keys), ['Up', 'Down', 'Left']);
});

test('it plays with no Web Audio, and with gamepads forbidden', async (t) => {
  const prepare = () => {
    delete window.AudioContext;
    navigator.getGamepads = () => { throw new DOMException('forbidden', 'SecurityError'); };
  };
  await begin(await visit(t, { prepare }));
});

test('a gamepad works the menus, and sound comes in blocks that join', async (t) => {
  const prepare = () => {
    window.pad = { axes: [0, 0], buttons: [{ pressed: false }] };
    navigator.getGamepads = () => [null, window.pad];
    window.blocks = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.blocks.push({ at: Math.round(when * this.buffer.sampleRate), peak: Math.max(...this.buffer.getChannelData(0)) });
    };
  };
  const page = await visit(t, { prepare });
  await hears(page, 'Press any key');
  await page.evaluate(() => (window.pad.buttons[0].pressed = true));
  await hears(page, 'Quick Start');
  await press(page, 'ArrowDown');
  await page.waitForFunction(() => window.blocks.some((it, index) => it.peak > 0.01 && it.at - window.blocks[index - 1]?.at === 1024));
});

test('a second tab stops the first, which still offers its files', async (t) => {
  const first = await visit(t);
  await begin(first);
  await (await first.context().newPage()).goto(site.address);
  await tells(first, 'another tab');
  assert.ok((await first.locator('#files-list a').count()) > 0);
});

test('it says so if there is no WebAssembly', async (t) => {
  await tells(await visit(t, { prepare: () => delete window.WebAssembly }), 'no WebAssembly');
});

test('with storage refused, neither an upload, Esc nor leaving loses the saves', async (t) => {
  const page = await visit(t, { prepare: refuseStorage });
  await hears(page, 'refuses storage');
  await begin(page);
  await press(page, 'F5');
  await openSaves(page);
  await page.setInputFiles('#upload', upload('options.txt', 'crt on'));
  await tells(page, 'would not keep the upload');
  await closeSaves(page);
  await press(page, 'u');
  await page.keyboard.type('still here');
  await hears(page, 'still here');
  await page.evaluate(crash);
  await tells(page, 'crashed');
  await page.locator('#files-warning').waitFor();
  await shoot(page, 'crash');
  const questions = [];
  page.on('dialog', (dialog) => questions.push(dialog.type()) && dialog.dismiss());
  await press(page, 'Escape Escape');
  await Promise.all([page.waitForEvent('dialog'), page.click('text=Start again', { noWaitAfter: true })]);
  assert.ok((await download(page, 'quick.sav')).length > 0);
  assert.deepEqual(questions, ['beforeunload']);
});

test('with storage full an upload changes nothing, and with room again all is kept', async (t) => {
  const prepare = () => {
    window.persists = 0;
    navigator.storage.persist = async () => ++window.persists;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      if (window.isFull) throw new DOMException('full', 'QuotaExceededError');
      return put.apply(this, given);
    };
  };
  const page = await visit(t, { prepare, ...PHONE });
  page.on('dialog', (dialog) => dialog.accept());
  await hears(page, 'Press any key');
  assert.equal(await page.evaluate(() => window.persists), 0);
  await begin(page);
  await openSaves(page);
  await closeSaves(page);
  await page.evaluate(() => (window.isFull = true));
  await press(page, 'F5');
  await hears(page, 'not keeping your saves');
  await openSaves(page);
  const mine = await download(page, 'quick.sav');
  desktop('start search\nsave other.sav');
  await page.setInputFiles('#upload', join(folder, 'other.sav'));
  await tells(page, 'would not keep the upload (full)');
  assert.deepEqual(await download(page, 'quick.sav'), mine);
  await shoot(page, 'phone-saves');
  await page.evaluate(() => (window.isFull = false));
  await closeSaves(page);
  await openSaves(page);
  assert.equal(await page.evaluate(() => window.persists), 1);
  assert.ok(await page.locator('#files-warning').isHidden());
  await page.reload();
  await hears(page, 'Press any key');
  await openSaves(page);
  assert.deepEqual(await download(page, 'quick.sav'), mine);
});

test('characters are imported from picked files, a bad upload is refused, and a crash offers the files', async (t) => {
  const page = await visit(t);
  const picker = page.waitForEvent('filechooser');
  await hears(page, 'Press any key');
  const bard = Buffer.alloc(109);
  bard.write('IDA');
  bard[16] = bard[77] = 1;
  writeFileSync(join(folder, '1.TPW'), bard);
  await press(page, 'Enter i');
  await (await picker).setFiles(join(folder, '1.TPW'));
  await hears(page, 'Warrior becomes fighter');
  await press(page, 'Enter');
  await openSaves(page);
  await page.setInputFiles('#upload', upload('slot1.sav', 'nonsense'));
  await tells(page, 'slot1.sav: not a Freedom save');
  await page.evaluate(crash);
  await tells(page, 'crashed (on purpose)');
  assert.equal(await page.locator('#files-list a').textContent(), 'roster.dat');
});

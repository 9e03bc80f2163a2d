import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, before, test } from 'node:test';

import { chromium } from 'playwright-core';

const SITE = new URL('../../target/web/', import.meta.url);
const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.html': 'text/html' };
const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const folder = mkdtempSync(join(tmpdir(), 'freedom-'));
let browser, server, address;
let isServing = true;

before(async () => {
  server = createServer((request, response) => {
    const name = new URL(request.url, address).pathname.slice(1) || 'index.html';
    if (!isServing) return response.destroy();
    response.setHeader('Content-Type', TYPES[extname(name)] ?? 'application/octet-stream');
    response.end(readFileSync(new URL(name, SITE)));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  address = `http://127.0.0.1:${server.address().port}/`;
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

const desktop = (script) => execFileSync(process.env.FREEDOM, ['run', '-'], { input: script, cwd: folder, encoding: 'utf8' });
const hears = (page, words) => page.locator('#narration p', { hasText: words }).first().waitFor({ state: 'attached' });
const tells = (page, words) => page.locator('#files-news', { hasText: words }).waitFor();
const upload = (name, contents) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) });

async function shoot(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
}

/** A page with storage of its own. */
async function visit(t, { prepare, ...options } = {}) {
  const context = await browser.newContext({ serviceWorkers: 'block', ...options });
  t.after(() => context.close());
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  page.on('request', (request) => assert.match(request.url(), new RegExp(`^(blob:)?${address}`)));
  await page.goto(`${address}?seed=5`);
  return page;
}

async function press(page, keys) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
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
  const page = await visit(t, { serviceWorkers: 'allow' });
  await begin(page);
  await press(page, 'm ArrowRight F5');
  await openSaves(page);
  await shoot(page, 'saves');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('text=quick.sav')]);
  await download.saveAs(join(folder, 'quick.sav'));
  const hash = (script) => JSON.parse(desktop(`${script}\nstate`)).hash;
  assert.equal(hash('load quick.sav'), hash('seed 5\nkey Enter q Esc m Right'));
  await page.evaluate(() => navigator.serviceWorker.ready);
  isServing = false;
  t.after(() => (isServing = true));
  await page.reload();
  await hears(page, 'Press any key');
  await press(page, 'Enter c');
  await hears(page, 'Day 1');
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
  await (await first.context().newPage()).goto(address);
  await tells(first, 'another tab');
  assert.ok((await first.locator('#files-list a').count()) > 0);
});

test('it says so if storage is refused or full, or there is no WebAssembly', async (t) => {
  await hears(await visit(t, { prepare: () => (indexedDB.open = () => { throw new DOMException('no'); }) }), 'refuses storage');
  await tells(await visit(t, { prepare: () => delete window.WebAssembly }), 'no WebAssembly');
  const page = await visit(t);
  await hears(page, 'Press any key');
  await page.evaluate(() => void (IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); }));
  await begin(page);
  await hears(page, 'not keeping your saves');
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
  await page.evaluate(async () => void ((await import('./freedom.js')).Player.prototype.tick = () => { throw new Error('on purpose'); }));
  await tells(page, 'crashed (on purpose)');
  assert.equal(await page.locator('#files-list a').textContent(), 'roster.dat');
});

// Prints the size and speed of target/web/. It is `npm run measure`, with CHROMIUM naming the browser.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

import { chromium } from 'playwright-core';

import { hears, press, said, serve, SITE } from './site.js';

// In milliseconds.
const SPAN = 5000;
const KEY_REPEAT = 33;

const report = (what, figure) => console.log(what.padEnd(20) + figure);

/** Runs in the page. The title fades in, so black pictures do not count. */
function timeTitle() {
  const { prototype } = CanvasRenderingContext2D;
  const { putImageData } = prototype;
  prototype.putImageData = function (image, x, y) {
    putImageData.call(this, image, x, y);
    const now = performance.now();
    if (image.data.every((byte, index) => byte === 0 || index % 4 === 3)) return;
    prototype.putImageData = putImageData;
    window.toTitle = now - performance.getEntriesByName(new URL('freedom_bg.wasm', location).href)[0].responseEnd;
  };
}

/** Runs in the page. */
async function frameGaps(span) {
  const frame = () => new Promise(requestAnimationFrame).then(() => performance.now());
  const times = [await frame()];
  while (times.at(-1) - times[0] < span) times.push(await frame());
  return times.slice(1).map((time, index) => time - times[index]);
}

async function reportFrames(what, page) {
  const gaps = await page.evaluate(frameGaps, SPAN);
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  report(what, `${rate.toFixed(1)} frames a second, worst gap ${Math.max(...gaps).toFixed(0)} ms`);
}

async function enterDepths(page) {
  await press(page, 'Enter t Enter Escape');
  await hears(page, 'Encamp');
}

/** Holds Up, and turns round every few steps so as not to stand at a wall. */
async function walk(page) {
  await press(page, 'm');
  for (let step = 1, end = Date.now() + SPAN; Date.now() < end; step += 1) {
    await Promise.all([step % 6 === 0 ? press(page, 'ArrowDown') : page.keyboard.down('ArrowUp'), pause(KEY_REPEAT)]);
  }
  await page.keyboard.up('ArrowUp');
}

async function findFight(page) {
  await press(page, '>');
  await hears(page, 'Steps lead down');
  await press(page, '>');
  for (let tries = 0; (await said(page, 'Foes:').count()) === 0; tries += 1) {
    assert.ok(tries < 30, 'exploring found no fight: choose another seed');
    await press(page, 'a');
    await pause(2000);
  }
}

const size = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, SITE))).length, 0);
report('Gzipped', `${(size / 1e6).toFixed(2)} MB`);

const site = await serve();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });

/** The title, with no saves. */
async function visit() {
  const page = await browser.newPage({ serviceWorkers: 'block', viewport: { width: 1440, height: 980 } });
  await page.addInitScript(timeTitle);
  await page.goto(`${site.address}?seed=3`);
  await page.waitForFunction(() => window.toTitle);
  await hears(page, 'Press any key');
  return page;
}

try {
  let page = await browser.newPage();
  await reportFrames('An empty page', page);
  await page.close();

  page = await visit();
  report('Download to title', `${Math.round(await page.evaluate(() => window.toTitle))} ms`);
  await reportFrames('At the title', page);
  await enterDepths(page);
  await Promise.all([reportFrames('Walking', page), walk(page)]);
  await page.close();

  page = await visit();
  await enterDepths(page);
  await findFight(page);
  await press(page, 'q');
  await reportFrames('In a quick fight', page);
  assert.equal(await said(page, 'The field is yours').count(), 0, 'the fight ended too soon: choose another seed');
} finally {
  await browser.close();
  site.close();
}

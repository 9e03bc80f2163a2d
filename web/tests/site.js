// The built game on a local server, and the means to play it.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';

export const SITE = new URL('../../target/web/', import.meta.url);
const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.html': 'text/html' };

/** Each file goes through `alter`, by name and contents. */
export async function serve(alter = (name, contents) => contents) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, 'http://127.0.0.1').pathname.slice(1) || 'index.html';
    const contents = await readFile(new URL(name, SITE)).catch(() => {});
    if (!contents) return response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[extname(name)] ?? 'application/octet-stream');
    response.end(alter(name, contents));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { address: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

export const said = (page, words) => page.locator('#narration p', { hasText: words });
export const hears = (page, words) => said(page, words).first().waitFor({ state: 'attached' });

export async function press(page, keys) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

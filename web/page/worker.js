// Keeps the game's own files, so that it starts with no network. web/build fills in both constants.

const VERSION = 'STAMP';
const FILES = ['FILES'];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other games on the same server have caches too. */
const PREFIX = `freedom ${worker.registration.scope} `;
/** The pages that have yet to ask for the wasm, which is the last file they need. */
const loading = new Set();

worker.addEventListener('install', (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(requests)));
});

worker.addEventListener('activate', (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((it) => caches.delete(it)))));
});

// A new build takes over only when the old one says so, or a page could get files of both.
worker.addEventListener('message', () => worker.skipWaiting());

worker.addEventListener('fetch', (event) => {
  if (event.request.mode === 'navigate') {
    const next = worker.registration.waiting;
    if (next && loading.size === 0) {
      next.postMessage('take over');
      return event.respondWith(new Response('', { headers: { Refresh: '0' } }));
    }
    loading.add(event.resultingClientId);
  }
  if (event.request.url.endsWith('.wasm')) loading.delete(event.clientId);
  const kept = caches.match(event.request, { cacheName: PREFIX + VERSION, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

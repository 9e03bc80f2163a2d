// Keeps the game's own files, so that it starts with no network. web/build fills in both constants.

const VERSION = 'STAMP';
const FILES = ['FILES'];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other games on the same server have caches too. */
const PREFIX = `freedom ${worker.registration.scope} `;

worker.addEventListener('install', (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(requests)));
});

worker.addEventListener('activate', (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((it) => caches.delete(it)))));
});

worker.addEventListener('fetch', (event) => {
  const kept = caches.match(event.request, { cacheName: PREFIX + VERSION, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

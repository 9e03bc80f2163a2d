/**
 * The element with this id, which index.html must have.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A browser that refuses has nothing else to offer.
  change.catch(() => {});
}

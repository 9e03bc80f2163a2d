// The dialog from which files are downloaded and uploaded. It is also where bad news is told.

import { element } from './dom.js';

/** As on the desktop. */
const SIZE_LIMIT = 4 << 20;

/**
 * @param {import('./storage.js').Saves} saves
 * @param {string} news
 * @param {boolean} isOver Whether the game has stopped, so that this is the only way to its files.
 */
export function showFiles(saves, news, isOver) {
  const list = element('files-list', HTMLElement);
  list.querySelectorAll('a').forEach((link) => URL.revokeObjectURL(link.href));
  list.replaceChildren();
  for (const [name, bytes] of [...saves.files].sort(([a], [b]) => a.localeCompare(b))) {
    const link = list.appendChild(document.createElement('li')).appendChild(document.createElement('a'));
    link.href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
    link.download = link.textContent = name;
  }
  element('files-news', HTMLElement).textContent = news;
  element('files-warning', HTMLElement).hidden = !saves.hasUnwritten;
  element('upload-line', HTMLElement).hidden = isOver;
  const dialog = element('files', HTMLDialogElement);
  const button = element('files-close', HTMLElement);
  button.textContent = isOver ? 'Start again' : 'Close';
  button.onclick = () => (isOver ? location.reload() : dialog.close());
  // A page cannot refuse a second Esc, so the dialog is opened again.
  dialog.onclose = () => (isOver ? dialog.showModal() : element('screen', HTMLElement).focus());
  if (!dialog.open) dialog.showModal();
}

/**
 * Takes the files out of a picker.
 * @param {HTMLInputElement} picker
 * @returns {Promise<import('./storage.js').Files>}
 */
export async function readPicked(picker) {
  const [picked, files] = [[...(picker.files ?? [])], new Map()];
  picker.value = '';
  for (const file of picked) {
    if (file.size > SIZE_LIMIT) throw new Error(`${file.name}: larger than the limit of 4 MiB`);
    files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  }
  return files;
}

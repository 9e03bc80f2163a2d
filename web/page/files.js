// The dialog from which files are downloaded and uploaded. It is also where bad news is told.

import { element } from './dom.js';

/** As on the desktop. */
const SIZE_LIMIT = 4 << 20;

/**
 * @param {import('./storage.js').Files} files
 * @param {string} news
 * @param {boolean} isOver Whether the game has stopped, so that closing this starts it again.
 */
export function showFiles(files, news, isOver) {
  const list = element('files-list', HTMLElement);
  list.querySelectorAll('a').forEach((link) => URL.revokeObjectURL(link.href));
  list.replaceChildren();
  for (const [name, bytes] of [...files].sort(([a], [b]) => a.localeCompare(b))) {
    const link = list.appendChild(document.createElement('li')).appendChild(document.createElement('a'));
    link.href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
    link.download = link.textContent = name;
  }
  element('files-news', HTMLElement).textContent = news;
  element('upload-line', HTMLElement).hidden = isOver;
  element('files-close', HTMLElement).textContent = isOver ? 'Start again' : 'Close';
  const dialog = element('files', HTMLDialogElement);
  dialog.onclose = () => (isOver ? location.reload() : element('screen', HTMLElement).focus());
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

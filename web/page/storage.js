// The player's files, kept in IndexedDB. The tab that was opened last is the only one that writes.

const FILES = 'files';
const TABS = 'tabs';
const OWNER = 'owner';

/** @typedef {Map<string, Uint8Array>} Files */

/** Another tab has taken the files over. */
export class Superseded extends Error {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Storage {
  /** Every file, whether or not the browser has kept it. @type {Files} */
  files = new Map();
  /** The names of those that have yet to be written or removed. @type {Set<string>} */
  #unwritten = new Set();
  /** @type {IDBDatabase | undefined} */
  #database;
  #tab = crypto.getRandomValues(new Uint32Array(2)).join();

  /** Reads the files, and takes them over. */
  async open() {
    const opening = indexedDB.open('freedom');
    opening.onupgradeneeded = () => [FILES, TABS].forEach((name) => opening.result.createObjectStore(name));
    const database = await result(opening);
    const transaction = database.transaction([FILES, TABS], 'readwrite');
    const store = transaction.objectStore(FILES);
    transaction.objectStore(TABS).put(this.#tab, OWNER);
    const [names, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    this.files = new Map(names.map((name, index) => [String(name), contents[index]]));
    this.#database = database;
  }

  /**
   * Writes all that is new, or none of it. What fails is tried again with the next.
   * @param {Files} changes An empty file is one to remove.
   */
  async keep(changes) {
    for (const [name, bytes] of changes) {
      if (bytes.length > 0) this.files.set(name, bytes);
      else this.files.delete(name);
      this.#unwritten.add(name);
    }
    if (!this.#database) {
      if (this.#unwritten.size > 0) throw new Error('storage is refused');
      return;
    }
    const names = [...this.#unwritten];
    this.#unwritten.clear();
    try {
      await this.#write(this.#database, names);
    } catch (error) {
      names.forEach((name) => this.#unwritten.add(name));
      throw error;
    }
  }

  /**
   * @param {IDBDatabase} database
   * @param {string[]} names
   */
  async #write(database, names) {
    const transaction = database.transaction([FILES, TABS], names.length > 0 ? 'readwrite' : 'readonly');
    if ((await result(transaction.objectStore(TABS).get(OWNER))) !== this.#tab) throw new Superseded();
    const store = transaction.objectStore(FILES);
    try {
      for (const name of names) {
        if (this.files.has(name)) store.put(this.files.get(name), name);
        else store.delete(name);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

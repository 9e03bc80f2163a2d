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

/**
 * @param {IDBTransaction} transaction
 * @param {Files} changes
 */
async function commit(transaction, changes) {
  const store = transaction.objectStore(FILES);
  try {
    changes.forEach((bytes, name) => (bytes.length > 0 ? store.put(bytes, name) : store.delete(name)));
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export class Saves {
  /** Every file, whether or not the browser has kept it. @type {Files} */
  files = new Map();
  /** The changes that the browser has yet to keep. @type {Files} */
  #unwritten = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  #tab = crypto.getRandomValues(new Uint32Array(2)).join();
  #hasAskedToPersist = false;

  /** Whether leaving the page would lose something. */
  get hasUnwritten() {
    return this.#unwritten.size > 0;
  }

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
    this.#apply(changes);
    changes.forEach((bytes, name) => this.#unwritten.set(name, bytes));
    if (this.#database || this.hasUnwritten) await this.#write(new Map());
  }

  /**
   * Like `keep`, but if it fails the old files stand, and it is not tried again.
   * @param {Files} files
   */
  async replace(files) {
    await this.#write(files);
    this.#apply(files);
  }

  /** @param {Files} changes */
  #apply(changes) {
    for (const [name, bytes] of changes) {
      if (bytes.length > 0) this.files.set(name, bytes);
      else this.files.delete(name);
    }
  }

  /** @param {Files} extra To be laid over what is unwritten. */
  async #write(extra) {
    if (!this.#database) throw new Error('storage is refused');
    const unwritten = [...this.#unwritten];
    const changes = new Map([...unwritten, ...extra]);
    const transaction = this.#database.transaction([FILES, TABS], changes.size > 0 ? 'readwrite' : 'readonly');
    if ((await result(transaction.objectStore(TABS).get(OWNER))) !== this.#tab) throw new Superseded();
    if (changes.size === 0) return;
    await commit(transaction, changes);
    // A file may have changed again meanwhile.
    for (const [name, bytes] of unwritten) if (this.#unwritten.get(name) === bytes) this.#unwritten.delete(name);
    // Otherwise a browser that is short of room may throw the saves away.
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToPersist = true;
  }
}

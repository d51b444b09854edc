// Keeps each project that the user has changed, in IndexedDB.
//
// A tab holds a lock on the project that it edits, and the browser drops that lock however the tab ends. A tab that
// cannot get a project's lock writes to a new one, so two tabs never write over each other.

/** @typedef {{ id: string, text: string, time: number }} KeptWork */

const TABLE = "work";
/** Where a tab notes its own project, which outlasts a reload. */
const TAB_KEY = "keyon/work";
const PAUSE_MILLISECONDS = 250;
/** How long the page before a reload is given to let go of its lock. */
const LOCK_WAIT_MILLISECONDS = 1000;
const OPENING_MILLISECONDS = 5000;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const lockName = (/** @type {string} */ id) => `keyon/${id}`;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, OPENING_MILLISECONDS, new Error("it does not answer"));
  });
}

/**
 * Takes a project's lock, and returns the function that gives it back. There is none if another tab has it.
 * @type {(id: string, options?: LockOptions) => Promise<(() => void) | undefined>}
 */
function lock(id, options = { ifAvailable: true }) {
  return new Promise((answer) => {
    const hold = (/** @type {Lock | null} */ granted) =>
      granted ? new Promise((release) => answer(() => release(undefined))) : answer(undefined);
    Promise.resolve()
      .then(() => navigator.locks.request(lockName(id), options, hold))
      .catch(() => answer(undefined));
  });
}

/** The place of the project that a tab edits. */
class Slot {
  /** Whether it is known which id this tab may write to. */
  isReady = true;
  release = () => {};

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }
}

export class WorkStore {
  /** Why the last write failed, until one succeeds. @type {string | undefined} */
  failure;
  onChange = () => {};
  onOwnWork = () => {};
  /** @type {IDBDatabase | undefined} */
  #database;
  /** Why there is no database. @type {unknown} */
  #openingError;
  /** The projects that no other tab has. @type {KeptWork[]} */
  #free = [];
  /** @type {Slot | undefined} */
  #slot;
  /** Gives the text that is yet to be written. @type {(() => string) | undefined} */
  #makeText;
  #timer = 0;
  /** The project that this tab had before it was reloaded. */
  #earlierId = "";

  static async open() {
    const store = new WorkStore();
    try {
      const request = indexedDB.open("keyon");
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "id" });
      store.#database = await resultOf(request);
      store.#earlierId = sessionStorage.getItem(TAB_KEY) ?? "";
      (await lock(store.#earlierId, { signal: AbortSignal.timeout(LOCK_WAIT_MILLISECONDS) }))?.();
      await store.#refresh();
    } catch (error) {
      store.#openingError = error;
    }

    addEventListener("focus", () => store.#refresh().catch(console.warn));
    addEventListener("pagehide", () => store.flush());
    document.addEventListener("visibilitychange", () => store.flush());
    return store;
  }

  /** Lists the projects that no tab edits: this tab's own from before a reload, and then the newest first. */
  list() {
    const rank = (/** @type {KeptWork} */ work) => (work.id === this.#earlierId ? Number.MAX_VALUE : work.time);
    return this.#free.filter((work) => work.id !== this.#slot?.id).sort((a, b) => rank(b) - rank(a));
  }

  /**
   * Writes the current project soon.
   * @param {() => string} makeText
   */
  keep(makeText) {
    if (!this.#slot) this.#enter(newId());
    this.#makeText = makeText;
    this.#timer ||= setTimeout(() => this.flush(), PAUSE_MILLISECONDS);
  }

  /** Leaves the current project in the store. What is kept next is another. */
  detach() {
    this.flush();
    this.#slot?.release();
    this.#slot = undefined;
    this.#earlierId = "";
  }

  /**
   * Goes on in a project that is in the store.
   * @param {string} id
   */
  takeOver(id) {
    this.detach();
    this.#enter(id, this.#free.find((work) => work.id === id)?.time);
  }

  /** @param {string} id */
  async remove(id) {
    this.#free = this.#free.filter((work) => work.id !== id);
    const release = await lock(id);
    if (release || !navigator.locks) this.#database?.transaction(TABLE, "readwrite").objectStore(TABLE).delete(id);
    release?.();
  }

  /** Writes what is waiting. */
  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const makeText = this.#makeText;
    this.#makeText = undefined;
    if (!makeText || !this.#slot) return;

    try {
      if (!this.#database) throw this.#openingError;
      if (!this.#slot.isReady) this.#fork(this.#slot);
      this.#write(this.#database, { id: this.#slot.id, text: makeText(), time: Date.now() });
      sessionStorage.setItem(TAB_KEY, this.#slot.id);
    } catch (error) {
      this.#noteFailure(error);
    }
  }

  /** @type {(database: IDBDatabase, work: KeptWork) => void} */
  #write(database, work) {
    const transaction = database.transaction(TABLE, "readwrite");
    transaction.objectStore(TABLE).put(work);
    transaction.oncomplete = () => (this.failure = undefined);
    transaction.onabort = () => this.#noteFailure(transaction.error);
    // A page that is closing would not get to commit by itself.
    transaction.commit();

    this.#free = [work, ...this.#free.filter((other) => other.id !== work.id)];
    this.onOwnWork();
  }

  /**
   * Makes a project this tab's own.
   * @param {string} id
   * @param {number} [knownTime] When the version that this tab has was written, for a project that is not new.
   */
  async #enter(id, knownTime) {
    const slot = new Slot(id);
    slot.isReady = knownTime === undefined;
    this.#slot = slot;

    const release = await lock(id);
    if (this.#slot !== slot || slot.id !== id) return release?.();
    slot.release = release ?? slot.release;

    // Another tab may have changed the project since this one listed it, and have let go of it again.
    if (release && !slot.isReady) {
      const stored = await this.#read((table) => table.get(id)).catch(() => undefined);
      slot.isReady ||= stored?.time === knownTime;
    }
  }

  /** @param {Slot} slot */
  #fork(slot) {
    slot.release();
    this.#free = this.#free.filter((work) => work.id !== slot.id);
    this.#enter(newId());
  }

  async #refresh() {
    if (!this.#database) return;
    /** @type {KeptWork[]} */
    const all = await this.#read((table) => table.getAll());
    const held = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
    this.#free = all.filter((work) => work.id === this.#slot?.id || !held.includes(lockName(work.id)));
  }

  /** @type {<T>(ask: (table: IDBObjectStore) => IDBRequest<T>) => Promise<T>} */
  async #read(ask) {
    if (!this.#database) throw this.#openingError;
    return resultOf(ask(this.#database.transaction(TABLE).objectStore(TABLE)));
  }

  /** @param {unknown} error */
  #noteFailure(error) {
    const isFull = error instanceof Error && error.name === "QuotaExceededError";
    this.failure = isFull ? "Its storage is full." : `Its storage is blocked: ${error instanceof Error ? error.message : error}`;
    // This may be within a frame of the editor, which can only be woken after it.
    setTimeout(() => this.onChange());
  }
}

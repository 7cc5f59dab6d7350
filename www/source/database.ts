/** Named key-value stores in IndexedDB. Where storage is denied they are empty and refuse writes; nothing throws. */

import * as idb from "idb-keyval";

export interface Store<T> {
  get(key: string): Promise<T | undefined>;
  /** False if storage is full or denied, and then the old value is still there. */
  set(key: string, value: T): Promise<boolean>;
  /** Reads and writes in one transaction, so that two tabs cannot lose each other's change. */
  update(key: string, change: (old: T | undefined) => T): Promise<boolean>;
  delete(key: string): Promise<boolean>;
  entries(): Promise<[key: string, value: T][]>;
  /** Gives what `work` gave, once all of its requests have been carried out; or nothing, if none has. */
  transact<R>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => R): Promise<R | undefined>;
}

async function whole<R>(store: IDBObjectStore, work: (store: IDBObjectStore) => R): Promise<R> {
  try {
    const result = work(store);
    return idb.promisifyRequest(store.transaction).then(() => result);
  } catch (error) {
    store.transaction.abort();
    throw error;
  }
}

/** Opens nothing until first used. To change the shape of `T`, take a new name and carry the old values over. */
export function openStore<T>(name: string): Store<T> {
  let store: idb.UseStore | undefined;
  async function attempt<R>(work: (store: idb.UseStore) => Promise<R>, otherwise: R): Promise<R> {
    try {
      store ??= idb.createStore(`tsplay-${name}`, "values");
      return await work(store);
    } catch {
      store = undefined;
      return otherwise;
    }
  }
  const write = (work: (store: idb.UseStore) => Promise<void>): Promise<boolean> =>
    attempt((store) => work(store).then(() => true), false);

  return {
    get: (key) => attempt((store) => idb.get<T>(key, store), undefined),
    set: (key, value) => write((store) => idb.set(key, value, store)),
    update: (key, change) => write((store) => idb.update(key, change, store)),
    delete: (key) => write((store) => idb.del(key, store)),
    entries: () => attempt((store) => idb.entries<string, T>(store), []),
    transact: (mode, work) => attempt((use) => use(mode, (store) => whole(store, work)), undefined),
  };
}

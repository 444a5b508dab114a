import type { Images } from '../view/picture.js';

/*
 * The decoded images of imported maps, in IndexedDB because they are too large for the draft. They are only a cache of
 * files that the designer has, so when it fails the editor simply asks for them again.
 */

const [database, version, table] = ['surefoot-editor', 1, 'images'];

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error ?? new Error('IndexedDB failed.')));
  });
}

async function withTable<T>(use: (images: IDBObjectStore) => Promise<T>): Promise<T | undefined> {
  let opened: IDBDatabase | undefined;
  try {
    const request = indexedDB.open(database, version);
    request.addEventListener('upgradeneeded', () => request.result.createObjectStore(table));
    opened = await settled(request);
    return await use(opened.transaction(table, 'readwrite').objectStore(table));
  } catch {
    return undefined;
  } finally {
    opened?.close();
  }
}

/** Names the images of a draft: the fingerprint of its level, or its `from` if it has none, and their paths. */
export type ImagesKey = [level: string, paths: string];

/** Stores a level's images, and drops those of levels that have no draft any more. */
export function keepImages(key: ImagesKey, images: Images, inUse: readonly string[]): void {
  void withTable(async (store) => {
    const keys = (await settled(store.getAllKeys())) as ImagesKey[];
    for (const old of keys) if (!inUse.includes(old[0])) store.delete(old);
    await settled(store.put(images, key));
  });
}

export async function keptImages(key: ImagesKey): Promise<Images> {
  const found: unknown = await withTable((store) => settled(store.get(key)));
  return Array.isArray(found) ? found.map((image) => (image instanceof ImageData ? image : undefined)) : [];
}

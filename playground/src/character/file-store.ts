// The open files, kept in this browser so that a reload loses none. If it refuses them, the page only forgets.
import type { Upload } from './uploads.js';

/** No page hears of its tab being closed, so what was left behind is cleared by age. */
const keptFor = 24 * 60 * 60 * 1000;

let opened: Promise<IDBDatabase> | undefined;

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('trihedron-character');
    request.onupgradeneeded = () => request.result.createObjectStore('files', { keyPath: 'id' });
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

async function ask<Result>(query: (files: IDBObjectStore) => IDBRequest<Result>): Promise<Result | undefined> {
  try {
    opened ??= openDatabase();
    const transaction = (await opened).transaction('files', 'readwrite');
    const request = query(transaction.objectStore('files'));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    return undefined;
  }
}

export const storeUpload = (upload: Upload) => ask((files) => files.put(upload));
export const storedUpload = (id: number) => ask<Upload>((files) => files.get(id));
export const dropUpload = (id: number) => ask((files) => files.delete(id));
export const dropOldUploads = () => ask((files) => files.delete(IDBKeyRange.upperBound(Date.now() - keptFor)));

// Keeps the project files that a teacher is marking, which are too large for local storage.
"use strict";
{
  const NAME = "chancelab-marking";

  /**
   * @param {(files: IDBObjectStore) => IDBRequest} use
   * @returns {Promise<any>} the request's result, once it is stored
   */
  const withFiles = (use) =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open(NAME);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        const change = opening.result.transaction("files", "readwrite");
        const request = use(change.objectStore("files"));
        change.oncomplete = () => resolve(request.result);
        change.onabort = () => reject(change.error);
        opening.result.close();
      };
    });

  window.chancelabDrawer = {
    get: (id) => withFiles((files) => files.get(id)),
    put: (id, text) => withFiles((files) => files.put(text, id)),
    empty: () => withFiles((files) => files.clear()),
  };
}

// What is pleasant to have after a reload. Votes do not belong here: a full storage forgets without a word.

function memoryIn(storage) {
  const forget = (name) => storage.removeItem(`evisift.${name}`);
  return {
    forget,
    recall: (name) => JSON.parse(storage.getItem(`evisift.${name}`)),
    remember(name, value) {
      try {
        storage.setItem(`evisift.${name}`, JSON.stringify(value));
      } catch {
        // An older value would mislead.
        forget(name);
      }
    },
    forgetAll(prefix = "") {
      for (const key of Object.keys(storage)) if (key.startsWith(`evisift.${prefix}`)) storage.removeItem(key);
    },
  };
}

export const tabMemory = memoryIn(sessionStorage);
export const browserMemory = memoryIn(localStorage);

// Start the name of whatever is kept for a session with this. Its own name may also be another tenant's, or come back.
export function sessionStamp({ name, createTime }) {
  return `${name} ${createTime} `;
}

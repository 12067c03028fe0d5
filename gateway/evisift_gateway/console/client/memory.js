// State that is nice to have after a reload. Votes do not belong here, since a write to a full storage is dropped.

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

// The prefix of what is stored for a session. Its name alone will not do: another tenant or a later session may use it.
export function sessionStamp({ name, createTime }) {
  return `${name} ${createTime} `;
}

// What is pleasant to have after a reload, and no loss otherwise. Votes do not belong here.

export function recall(name) {
  return JSON.parse(sessionStorage.getItem(`evisift.${name}`));
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(`evisift.${name}`, JSON.stringify(value));
  } catch {
    // The storage is full, and an older value would mislead.
    sessionStorage.removeItem(`evisift.${name}`);
  }
}

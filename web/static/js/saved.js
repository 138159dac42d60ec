// What this phone remembers. It survives a reload; where storage is refused, only until one.
const memory = new Map();

export function recall(key, otherwise = null) {
  try {
    return (memory.has(key) ? memory.get(key) : JSON.parse(localStorage.getItem(`v1:${key}`))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  memory.set(key, value);
  const store = () => value === null
    ? localStorage.removeItem(`v1:${key}`)
    : localStorage.setItem(`v1:${key}`, JSON.stringify(value));
  try {
    store();
  } catch {
    try { // full: other drafts and their photos make room
      Object.keys(localStorage).filter((name) => name.includes(":draft:")).forEach((name) => localStorage.removeItem(name));
      store();
    } catch { /* kept in memory */ }
  }
  return value;
}

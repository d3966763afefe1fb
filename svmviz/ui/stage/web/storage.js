// Work kept in the browser. Each tab has its own copy, and a new tab starts from the latest of any.

const PREFIX = "svmviz:1:";

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null; // storage is switched off
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    const text = JSON.stringify(value);
    sessionStorage.setItem(PREFIX + key, text);
    localStorage.setItem(PREFIX + key, text);
  } catch {
    // Storage is switched off or full. The server still has the scene.
  }
}

// What the browser keeps: the settings, and a game in progress for each variant.

import { element } from "./dom.js";
import { hideNotice, showNotice, showProblem } from "./notices.js";

const PREFIX = "patience-rules:";
const LONGEST_GAME_SECONDS = 1e9;
const damaged = new Set();
let hasWarned = false;

export function read(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null; // storage is switched off, which the first write reports
  }
}

export function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
    hasWarned = false;
  } catch (error) {
    if (!hasWarned) showProblem("cannot-save", error.message);
    hasWarned = true;
  }
}

export const savedGame = (key) => read(`game:${key}`);

/** The keys of the games that are kept. */
export function savedKeys() {
  const start = `${PREFIX}game:`;
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(start));
    return names.map((name) => name.slice(start.length));
  } catch {
    return [];
  }
}

/** Keep a game under another key, and tell whether that was free. */
export function rename(key, newKey) {
  if (savedGame(newKey) !== null) return false;
  write(`game:${newKey}`, savedGame(key));
  if (savedGame(newKey) === null) return false;
  saveSeconds(newKey, savedSeconds(key));
  remove(key);
  return true;
}

export function remove(key) {
  for (const name of ["game", "seconds"]) localStorage.removeItem(`${PREFIX}${name}:${key}`);
}

export function saveGame(key, save) {
  if (!damaged.has(key)) write(`game:${key}`, save);
}

// The time is also kept beside the save, since a closing page cannot wait for the worker.
export function savedSeconds(key) {
  const seconds = Number(read(`seconds:${key}`));
  return seconds > 0 && seconds < LONGEST_GAME_SECONDS ? seconds : 0;
}

export function saveSeconds(key, seconds) {
  if (!damaged.has(key) && !hasWarned) write(`seconds:${key}`, seconds);
}

/** Report a save that does not open, and write nothing over it until the player says so. */
export function protect(key, detail, onDiscard) {
  damaged.add(key);
  const download = () => {
    const href = URL.createObjectURL(new Blob([savedGame(key)]));
    element("a", { href, download: `${key}.json` }).click();
  };
  const discard = () => {
    release(key);
    onDiscard();
  };
  const close = () => hideNotice("damaged-save");
  showNotice("damaged-save", { detail, choices: { download, discard, close } });
}

export function release(key) {
  damaged.delete(key);
  hideNotice("damaged-save");
}

/** Call `listener` with the key of a game that another tab has saved. */
export function onSavedElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    const start = `${PREFIX}game:`;
    if (newValue !== null && key.startsWith(start)) listener(key.slice(start.length));
  });
}

// The deal of the day. The search has a worker of its own, so the game goes on meanwhile.

import { element } from "./dom.js";
import { Engine } from "./engine.js";
import { label } from "./labels.js";
import { hideNotice, showMessage, showNotice, showProblem } from "./notices.js";

const CANCELLED = new Error("cancelled");
const found = new Map();
let searcher = null;

export function cancelSearch() {
  searcher?.stop(CANCELLED);
  searcher = null;
  hideNotice("searching", "no-winnable-deal");
}

async function search(contents, key, date) {
  const bar = element("progress", { ariaLabel: label("searching") });
  showNotice("searching", { extra: bar, choices: { cancel: cancelSearch } });
  const engine = (searcher = new Engine({ onSearch: (share) => (bar.value = share) }));
  try {
    await engine.start(contents);
    return await engine.ask("find_daily", { key, date });
  } finally {
    if (searcher === engine) cancelSearch();
  }
}

export async function playDailyDeal(contents, play) {
  cancelSearch();
  const { key } = play;
  const date = new Date().toISOString().slice(0, 10); // in UTC, so that it is everyone's
  const name = `${date} ${key}`;
  try {
    if (!found.has(name)) found.set(name, await search(contents, key, date));
  } catch (error) {
    if (error !== CANCELLED) showProblem("failed", error.message);
    return;
  }
  const { code, winnable } = found.get(name);
  if (winnable) {
    await play.open({ deal: code });
    if (play.state.code === code) showMessage(label("winnable"));
    return;
  }
  const playAnyway = () => {
    cancelSearch();
    play.open({ deal: code });
  };
  showNotice("no-winnable-deal", { choices: { "play-anyway": playAnyway, cancel: cancelSearch } });
}

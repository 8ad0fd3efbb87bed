// The title, the counters, the buttons, and the notice at the end of a game.

import { timeText } from "./clock.js";
import { $ } from "./dom.js";
import { label, labelled } from "./labels.js";
import { hideNotice, narrate, showNotice } from "./notices.js";

let stuck = null;

const button = (action) => $(`[data-action="${action}"]`);
const pressing = (...actions) =>
  Object.fromEntries(actions.map((action) => [action, () => button(action).click()]));

export const isStuck = () => Boolean(stuck);
export const canFinish = () => button("auto").classList.contains("ready");

export function showTime(seconds) {
  $("#time").textContent = timeText(seconds);
}

export function showState({ about, seed, code, view }) {
  document.title = $("#title").textContent = about.title;
  $("#seed").textContent = seed;
  $("#deal").hidden = seed === null;
  $("#score").textContent = view.score;
  $("#moves").textContent = view.move_count;
  $("#hints-left").textContent = view.hints_left;
  // Not `disabled`, which would take the focus away from a keyboard.
  button("undo").ariaDisabled = !view.can_undo;
  button("redo").ariaDisabled = !view.can_redo;
  button("share").disabled = !code;
  button("auto").ariaBusy = true; // until the outlook tells what it does
  stuck = null;
  hideNotice("won", "stuck");
}

export function showOutlook(view, { can_finish: isReady = false, stuck: reason = null }) {
  if (isReady && !canFinish()) narrate(label("can-finish"));
  button("auto").classList.toggle("ready", isReady);
  button("auto").ariaBusy = false;
  labelled($("#auto span"), isReady ? "finish" : "play-safe");

  stuck = reason;
  if (!stuck) return;
  const choices = pressing(...(view.can_undo ? ["undo", "restart"] : []), "new-deal");
  showNotice("stuck", { detail: stuck, choices: { ...choices, close: () => hideNotice("stuck") } });
}

export function showWin(view, seconds) {
  const counters = { score: view.score, moves: view.move_count, time: timeText(seconds) };
  const detail = Object.entries(counters).map(([name, value]) => `${label(name)} ${value}`);
  showNotice("won", { detail: detail.join(" · "), choices: pressing("new-deal", "games") });
}

// Telling the player: narration for a screen reader, passing messages, and notices that stay.

import { $, element } from "./dom.js";
import { labelled } from "./labels.js";

const MESSAGE_MS = 5000;
const KEPT_NARRATION = 5;
let fading;

/** For a screen reader only. Each text is a new line, so that a repeat is read too. */
export function narrate(text) {
  const log = $("#narration");
  log.append(element("p", {}, text));
  if (log.children.length > KEPT_NARRATION) log.firstChild.remove();
}

export function showMessage(text) {
  hideMessage();
  $("#message").textContent = text;
  $("#message").classList.add("shown");
  fading = setTimeout(hideMessage, MESSAGE_MS);
  narrate(text);
}

export function hideMessage() {
  clearTimeout(fading);
  $("#message").classList.remove("shown");
}

/** Show the label `name`, with a button for each label in `choices`. */
export function showNotice(name, { detail = "", extra = "", choices = {} }) {
  hideNotice(name);
  const buttons = Object.entries(choices).map(([choice, onclick], at) =>
    labelled(element("button", { onclick, className: at ? "" : "primary" }), choice),
  );
  $("#notices").append(
    element(
      "section",
      { id: `notice-${name}`, className: "notice" },
      element("p", {}, labelled(element("strong"), name), element("small", {}, detail)),
      extra,
      element("div", { className: "choices" }, ...buttons),
    ),
  );
}

export function hideNotice(...names) {
  for (const name of names) {
    const notice = $(`#notice-${name}`);
    if (notice?.contains(document.activeElement)) $(".pile[tabindex='0']")?.focus();
    notice?.remove();
  }
}

/** A notice that can only be closed. */
export function showProblem(name, detail) {
  showNotice(name, { detail, choices: { close: () => hideNotice(name) } });
}

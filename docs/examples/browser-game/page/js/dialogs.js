// The small dialogs: the rules, a link to share, and the question before a game is given up.

import { $ } from "./dom.js";
import { labelled } from "./labels.js";

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}

export function showRules({ title, rules }) {
  $("#rules-title").textContent = title;
  $("#rules-text").textContent = rules;
  $("#rules").showModal();
  $("#rules .body").scrollTop = 0;
}

export function showLink(link) {
  $("#link").value = link;
  labelled($("#copy"), "copy").hidden = !navigator.clipboard;
  $("#copy").onclick = async () => {
    $("#link").select();
    await navigator.clipboard.writeText(link);
    labelled($("#copy"), "copied");
  };
  $("#share").showModal();
  $("#link").select();
}

export function confirmGivingUp() {
  const dialog = $("#confirm");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// Playing with keys, and with a screen reader, which presses the piles' buttons.

import { label } from "./labels.js";
import { narrate } from "./notices.js";

const SHORTCUTS = { d: "draw", u: "undo", r: "redo", h: "hint", f: "auto", t: "tell-table" };

export function listenToKeys(table, play, actions) {
  const { root } = table;
  let count = 1;
  let held = null;

  const focused = () => document.activeElement.closest(".pile")?.dataset.pile;
  const nameOf = (grip) => play.cardNames[table.spritesIn(grip.source).at(-grip.count)?.card];

  function choose(wanted) {
    const source = focused();
    const faceUp = table.spritesIn(source).filter(({ card }) => card).length;
    const isFanned = table.slots.find(({ pile }) => pile === source).fan === "down";
    count = isFanned ? Math.max(1, Math.min(wanted, faceUp)) : 1;
    table.mark("chosen", [{ source, count }]);
    if (faceUp) narrate(nameOf({ source, count }));
  }

  function step(by) {
    const piles = table.slots.map(({ pile }) => pile);
    table.button(piles.at((piles.indexOf(focused()) + by) % piles.length)).focus();
  }

  function putBack() {
    [held, count] = [null, 1];
    for (const mark of ["held", "chosen", "target"]) table.mark(mark);
  }

  async function pickUp(grip) {
    held = grip;
    const targets = await play.lift(grip);
    if (held !== grip) return;
    if (!targets) return putBack();
    table.mark("held", [grip]);
    table.markTargets(targets);
    narrate(`${label("picked-up")}: ${nameOf(grip)}.`);
  }

  function press(pile) {
    table.settle();
    if (pile !== "s" && !held) return pickUp({ source: pile, count });
    const grip = held;
    putBack();
    if (pile === "s") play.draw();
    else if (pile === grip.source) play.tap(grip);
    else play.drop(grip, pile);
  }

  const onTheTable = {
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    ArrowUp: () => held || choose(count + 1),
    ArrowDown: () => held || choose(count - 1),
    Escape: () => {
      if (held) narrate(label("put-back"));
      putBack();
    },
  };

  function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) return actions[{ z: shiftKey ? "redo" : "undo", y: "redo" }[letter]];
    if (altKey) return undefined;
    if (/^\d$/.test(key)) return () => table.button(`t${Number(key) || 10}`)?.focus();
    if (focused()) return onTheTable[key] ?? actions[SHORTCUTS[letter]];
    if (key.startsWith("Arrow")) return () => root.querySelector("[tabindex='0']").focus();
    return actions[SHORTCUTS[letter]];
  }

  addEventListener("keydown", (event) => {
    const command = !document.querySelector("dialog[open]") && commandFor(event);
    if (!command) return;
    event.preventDefault();
    table.settle();
    command();
  });

  // A click with no count of clicks comes from Enter, Space or a screen reader.
  root.addEventListener("click", ({ target, detail, pointerType }) => {
    const pile = target.closest(".pile")?.dataset.pile;
    if (pile && detail === 0 && !pointerType) press(pile);
  });

  // The table is one stop for Tab, at the pile that was last in focus.
  root.addEventListener("focusin", ({ target }) => {
    for (const { pile } of table.slots) table.button(pile).tabIndex = -1;
    target.tabIndex = 0;
    count = 1;
  });
  root.addEventListener("focusout", () => table.mark("chosen"));
  root.addEventListener("pointerdown", putBack);
  play.addEventListener("change", putBack);
}

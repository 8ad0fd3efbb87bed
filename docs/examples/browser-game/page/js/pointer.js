// Tapping and dragging, with a mouse, a finger or a pen.

const DRAG_PIXELS = 7;
const DOUBLE_CLICK_MS = 350;

export function listenToPointer(table, play) {
  const { root } = table;
  let press = null;
  let lastClick = { time: -Infinity };

  const pointOf = (event) => {
    const { left, top } = root.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const between = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });
  const isFar = ({ x, y }) => Math.hypot(x, y) > DRAG_PIXELS;

  function abandon() {
    press = null;
    table.markTargets();
    table.letGo();
  }

  async function startDrag(started) {
    started.targets = play.lift(started.grip);
    const targets = await started.targets;
    if (press !== started) return;
    if (targets) table.markTargets(targets);
    else abandon();
  }

  async function drop({ grip, targets: promised }, by) {
    const under = table.pilesUnder(grip, by);
    const targets = await promised;
    const target = under.find((pile) => targets?.includes(pile)) ?? under[0];
    if (targets && target && target !== grip.source) await play.drop(grip, target);
    table.letGo();
  }

  async function tap({ grip, start }, event) {
    if (grip.source === "s") return play.draw();
    // The second half of a double click would play the card that the first half uncovered.
    const isSoon = event.timeStamp - lastClick.time < DOUBLE_CLICK_MS;
    if (isSoon && !isFar(between(lastClick.start, start))) return;
    lastClick = { time: event.timeStamp, start };
    const isPlayed = table.spritesIn(grip.source).length && (await play.tap(grip));
    if (!isPlayed) lastClick.time = -Infinity;
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    table.settle();
    const start = pointOf(event);
    const { card, ...grip } = table.gripAt(start) ?? {};
    if (!grip.source) return;
    press = { grip, start, canDrag: Boolean(card), id: event.pointerId };
    root.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId || !press.canDrag) return;
    const by = between(press.start, pointOf(event));
    if (!press.targets && isFar(by)) startDrag(press);
    if (press.targets) table.drag(press.grip, by);
  });

  root.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const ended = press;
    press = null;
    table.markTargets();
    if (ended.targets) drop(ended, between(ended.start, pointOf(event)));
    else tap(ended, event);
  });

  root.addEventListener("pointercancel", abandon);
  // A key or another tab can change the table under a card that is being dragged.
  play.addEventListener("change", () => press?.targets && abandon());
}

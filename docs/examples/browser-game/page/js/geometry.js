// From the library's layout, in cards, to boxes in pixels that fit the screen.

const SHAPE = 1.4; // a card's height over its width
const [WIDEST, NARROWEST] = [124, 12];
const SMALL = 58; // a narrower card has no room for pips
const FOLD_BELOW = 23; // a narrower card is too small for a finger
const FINGER = 25;
const [NARROW_SCREEN, LOW_SCREEN] = [640, 500];
const CLOSER = 0.915; // leaves a sliver between the piles of a narrow screen
const ROOM_FOR_COLUMNS = 2; // card heights under the layout, so that the size seldom changes

const indexSize = (width) => Math.max(0.29 * width, Math.min(0.54 * width, 19));

/** The steps after a face-down and a face-up card that still show what must be seen. */
const tightSteps = (width) => [Math.max(2, 0.06 * width), 0.9 * indexSize(width)];

/** How far down its column the card in `row` lies. */
function offset(cards, row, [down, up]) {
  const hidden = Math.min(row, cards.filter((sprite) => !sprite.card).length);
  return hidden * down + (row - hidden) * up;
}

const reach = (cards, steps) => offset(cards, Math.max(0, cards.length - 1), steps);

/** The layout's own steps, or more for a finger, squeezed as far as `room` demands. */
function stepsFor(slot, cards, width, room) {
  const tight = tightSteps(width);
  const height = width * SHAPE;
  const up = Math.max(slot.face_up_step * height, Math.min(FINGER, 0.43 * height));
  const loose = [slot.face_down_step * height, up];
  const [least, most] = [reach(cards, tight), reach(cards, loose)];
  if (most <= room) return loose;
  const share = Math.max(0, (room - least) / (most - least));
  return tight.map((step, at) => step + share * (loose[at] - step));
}

/** The layout with its right half moved under its left half. A moved column is in tier 1. */
function folded(layout) {
  const upper = layout.slots.filter((slot) => slot.fan !== "down");
  const columns = layout.slots.filter((slot) => slot.fan === "down");
  const isRight = (slot) => slot.x + 0.5 > layout.width / 2 + 0.01;
  const drop = upper.some(isRight) ? layout.height - 1.25 : 0;
  const fold = (slots, changes) => {
    const [left, cut] = [slots, slots.filter(isRight)].map((some) =>
      Math.min(...some.map(({ x }) => x)),
    );
    return slots.map((slot) => ({
      ...slot,
      x: slot.x - (isRight(slot) ? cut : left),
      ...changes(slot),
    }));
  };
  const slots = [
    ...fold(upper, (slot) => ({ y: slot.y + drop * isRight(slot) })),
    ...fold(columns, (slot) => ({ y: slot.y + drop, tier: Number(isRight(slot)) })),
  ];
  const width = Math.max(...slots.map(({ x }) => x)) + 1;
  return { slots, width, height: layout.height + drop + ROOM_FOR_COLUMNS, tiers: 2 };
}

/**
 * A box for each slot and each sprite. `piles` has the sprites of each pile, bottom card first.
 * A long column is squeezed, and once its ranks would be hidden, all cards shrink instead.
 */
export function measure(given, piles, screen) {
  const [spacing, side] = screen.width < NARROW_SCREEN ? [CLOSER, 4] : [1, 16];
  const margin = screen.height < LOW_SCREEN ? 8 : 16;
  const tall = screen.height - 2 * margin;
  const across = (layout) => (layout.width - 1) * spacing + 1;
  const widest = (layout) => (screen.width - 2 * side) / across(layout);
  const layout = widest(given) < FOLD_BELOW && tall > screen.width ? folded(given) : given;

  /** Where a slot starts, and how far its last card may lie below that. */
  function span({ y, tier = 0 }, width) {
    const height = width * SHAPE;
    const share = (tall - y * height + margin) / (layout.tiers ?? 1);
    return { top: margin + y * height + tier * share, room: share - margin - height };
  }
  const columns = layout.slots.filter((slot) => slot.fan === "down");
  const fits = (width) =>
    columns.every(
      (slot) => reach(piles.get(slot.pile), tightSteps(width)) <= span(slot, width).room,
    );

  const byHeight = tall / (layout.height + ROOM_FOR_COLUMNS) / SHAPE;
  let width = Math.floor(Math.min(WIDEST, widest(layout), byHeight));
  while (width > NARROWEST && !fits(width)) width -= 1;

  const height = width * SHAPE;
  const left = (screen.width - across(layout) * width) / 2;
  const box = (x, y) => ({ x: Math.round(x), y: Math.round(y), width, height });
  const [slots, cards] = [new Map(), new Map()];
  for (const slot of layout.slots) {
    const pile = piles.get(slot.pile);
    const [x, { top, room }] = [left + slot.x * spacing * width, span(slot, width)];
    const steps = slot.fan === "down" ? stepsFor(slot, pile, width, room) : [0, 0];
    slots.set(slot.pile, { ...box(x, top), room: slot.fan === "down" ? room : 0 });
    pile.forEach((sprite, row) => {
      cards.set(sprite.id, box(x + (sprite.x - pile[0].x) * width, top + offset(pile, row, steps)));
    });
  }
  return { width, height, index: indexSize(width), isSmall: width < SMALL, slots, cards };
}

export function around(first, last) {
  return { ...first, width: last.x + last.width - first.x, height: last.y + last.height - first.y };
}

export function contains(box, { x, y }) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/** The area that two boxes share. */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

"""A desktop game for any variant: ``python desktop_game.py spider-1 --seed 1386``.

It needs pygame-ce. All of it is drawing and input; every rule comes from patience_rules.
"""

import argparse
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pygame
from pygame import Rect, Vector2

import patience_rules as rules
from patience_rules import Card, Effect, Game, Layout, Move, PileId, Position, Suit, Transfer

WINDOW = Rect(0, 0, 1120, 780)
BAR, MARGIN = 44, 14
FLIGHT_SECONDS, DRAG_PIXELS, SAVE_EVERY_SECONDS = 0.16, 6, 5
FELT, PALE, BAR_COLOR, BACK, GOLD = "#1f6b45", "#8fc4a8", "#14452d", "#2b4a8b", "#ffc83d"
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
Points = list[tuple[float, float]]


class Table:
    """Where the cards of a position are on the screen."""

    def __init__(self, layout: Layout, position: Position) -> None:
        self.layout, self.position = layout, position
        room = WINDOW.inflate(-2 * MARGIN, -2 * (BAR + MARGIN))
        width = min(96, room.width / layout.width, room.height / (layout.height + 2) / 1.3)
        self.card = Rect(room.centerx - width * layout.width / 2, room.top, width, width * 1.3)
        self.bottom = room.height / self.card.height
        self.slots = {slot.pile: self.rect_at(slot.x, slot.y) for slot in layout.slots}

    def after(self, effects: Iterable[Effect]) -> "Table":
        return Table(self.layout, self.position.after(effects))

    def rect_at(self, x: float, y: float) -> Rect:
        return self.card.move(x * self.card.width, y * self.card.height)

    def rects(self, place: PileId) -> list[Rect]:
        """A rectangle for each card of a pile. A long column is squeezed to fit."""
        pile = self.position[place]
        corners = self.layout[place].corners(pile.hidden, len(pile.face_up), bottom=self.bottom)
        return [self.rect_at(x, y) for x, y in corners]

    def top(self, place: PileId, count: int = 1) -> Rect:
        """The rectangle around a pile's top cards, or its slot if it is empty."""
        rects = self.rects(place)[-count:] or [self.slots[place]]
        return rects[0].union(rects[-1])

    def at(self, point: Vector2) -> tuple[PileId, int] | None:
        """The pile under a point, and how many cards lie from that point up."""
        for place in reversed(self.slots):  # a later pile lies over an earlier one
            for count, rect in enumerate(reversed(self.rects(place)), start=1):
                if rect.collidepoint(point):
                    return place, count
        return next(((it, 1) for it, slot in self.slots.items() if slot.collidepoint(point)), None)


@dataclass
class Hand:
    """The cards under a pressed mouse button."""

    source: PileId
    count: int
    pressed_at: Vector2
    moved_by: Vector2
    dragging: bool = False


class App:
    """The game, and the table as the player sees it, which trails it by the queued effects."""

    def __init__(self, game: Game, path: Path) -> None:
        self.path = path
        self.screen = pygame.display.set_mode(WINDOW.size)
        self.font = pygame.Font(None, 30)
        self.actions: dict[str, Callable[[], None]] = {
            "Undo": lambda: self.advance(self.game.undo()),
            "Redo": lambda: self.advance(self.game.redo()),
            "Hint": self.hint,
            "Auto": self.auto,
            "Restart": lambda: self.begin(self.game.restart()),
            "New": lambda: self.begin(Game.new(self.game.variant)),
        }
        self.buttons = {
            name: Rect(MARGIN + 100 * index, 6, 92, BAR - 12)
            for index, name in enumerate(self.actions)
        }
        self.begin(game)

    def begin(self, game: Game) -> None:
        self.game, self.table = game, Table(game.scene().layout, game.position)
        self.queue: deque[Effect] = deque()
        self.progress = self.unsaved_seconds = 0.0
        self.hand: Hand | None = None
        self.hinted: Move | None = None
        self.message = ""
        self.save()

    def save(self) -> None:
        rules.save(self.game, self.path)
        self.unsaved_seconds = 0

    def advance(self, game: Game) -> None:
        self.game = game
        self.queue.extend(game.effects)
        endings = {rules.Outcome.WON: "You have won!", rules.Outcome.LOST: "No move is left."}
        self.message = endings.get(game.outcome, "")
        self.save()

    def hint(self) -> None:
        if stuck := self.game.dead_end(max_nodes=3000):
            self.message = stuck.message
            return
        self.game, self.hinted = self.game.hint()
        if self.hinted is None:
            self.message = "No move is worth a hint."
        self.save()

    def auto(self) -> None:
        game = self.game
        line = rules.finishing_moves(game.variant, game.position) or game.safe_moves()
        self.advance(game.play_all(line))

    # Input

    def handle(self, event: pygame.Event) -> None:
        if getattr(event, "button", pygame.BUTTON_LEFT) != pygame.BUTTON_LEFT:
            return  # another button, or a turn of the wheel, which pygame reports as one
        try:
            if event.type == pygame.MOUSEBUTTONDOWN:
                self.press(Vector2(event.pos))
            elif event.type == pygame.MOUSEMOTION and self.hand:
                self.hand.moved_by = Vector2(event.pos) - self.hand.pressed_at
                self.hand.dragging |= self.hand.moved_by.length() > DRAG_PIXELS
            elif event.type == pygame.MOUSEBUTTONUP and self.hand:
                hand, self.hand = self.hand, None
                self.drop(hand) if hand.dragging else self.tap(hand)
        except rules.PatienceError as error:
            self.message = str(error)

    def press(self, point: Vector2) -> None:
        self.show_effects(len(self.queue))
        self.message, self.hinted = "", None
        for name, button in self.buttons.items():
            if button.collidepoint(point):
                self.actions[name]()
        if (under := self.table.at(point)) is None:
            return
        source, count = under
        if source == PileId.STOCK:
            self.advance(self.game.play(Move.DRAW))
        elif refusal := self.game.check_lift(source, count=count):
            self.message = refusal.message
        else:
            self.hand = Hand(source, count, point, Vector2())

    def tap(self, hand: Hand) -> None:
        game = self.game
        moves = rules.suggest(game.variant, game.position, source=hand.source, count=hand.count)
        if moves:
            self.advance(game.play(moves[0]))
        else:
            self.message = "That card has nowhere to go."

    def drop(self, hand: Hand) -> None:
        held = self.table.rects(hand.source)[-hand.count].move(hand.moved_by)
        areas = {
            place: slot.union(self.table.top(place)) for place, slot in self.table.slots.items()
        }
        touched = [place for place, area in areas.items() if area.colliderect(held)]
        legal = self.game.targets(hand.source, count=hand.count)
        shared = {place: areas[place].clip(held) for place in touched}
        touched.sort(key=lambda place: (place not in legal, -shared[place].w * shared[place].h))
        if touched and touched[0] != hand.source:
            self.advance(self.game.play(Move(hand.source, touched[0], hand.count)))
            self.show_effects(1)  # the hand has already carried the cards there

    # Time

    def update(self, seconds: float) -> None:
        if self.game.outcome is rules.Outcome.PLAYING:
            self.game = self.game.tick(seconds)
            self.unsaved_seconds += seconds
        if self.unsaved_seconds > SAVE_EVERY_SECONDS:
            self.save()
        if self.queue:
            self.progress += seconds / FLIGHT_SECONDS * min(len(self.queue), 4)
            if self.progress >= 1:
                self.show_effects(1)

    def show_effects(self, count: int) -> None:
        effects = [self.queue.popleft() for _ in range(count)]
        self.table, self.progress = self.table.after(effects), 0

    # Drawing

    def draw(self) -> None:
        self.screen.fill(FELT)
        lifted, count, offset = self.in_the_air()
        for place, slot in self.table.slots.items():
            self.draw_slot(self.table.layout[place], slot)
        for place in self.table.slots:
            size = len(self.table.position[place])
            self.draw_cards(place, range(size - count * (place == lifted)), Vector2())
        for rect in self.highlights():
            pygame.draw.rect(self.screen, GOLD, rect.inflate(6, 6), 4, 9)
        if lifted is not None:
            size = len(self.table.position[lifted])
            self.draw_cards(lifted, range(size - count, size), offset)
        self.draw_bars()

    def in_the_air(self) -> tuple[PileId | None, int, Vector2]:
        """The pile whose top cards are off the table, their number, and how far they have gone."""
        if self.hand and self.hand.dragging:
            return self.hand.source, self.hand.count, self.hand.moved_by
        if self.queue and isinstance(effect := self.queue[0], Transfer):
            count = len(effect.cards)
            start = self.table.top(effect.source, count)
            end = self.table.after([effect]).top(effect.target, count)
            return effect.source, count, (Vector2(end.topleft) - start.topleft) * self.progress
        return None, 0, Vector2()

    def highlights(self) -> list[Rect]:
        if self.hand and self.hand.dragging:
            targets = self.game.targets(self.hand.source, count=self.hand.count)
            return [self.table.top(place) for place in targets]
        if (move := self.hinted) is None:
            return []
        source = self.table.top(move.source, move.count)
        return [source] if move == Move.DRAW else [source, self.table.top(move.target)]

    def draw_slot(self, slot: rules.Slot, rect: Rect) -> None:
        if slot.pile.kind is rules.PileKind.FOUNDATION:
            pygame.draw.rect(self.screen, BAR_COLOR, rect, 0, 7)
        pygame.draw.rect(self.screen, PALE, rect, 1, 7)
        if slot.rank:
            self.write(RANKS[slot.rank - 1], PALE, topleft=(rect.x + 6, rect.y + 2))
        if slot.suit:
            self.draw_suit(slot.suit, PALE, Vector2(rect.center), rect.width / 5)

    def draw_cards(self, place: PileId, rows: Iterable[int], offset: Vector2) -> None:
        pile, rects = self.table.position[place], self.table.rects(place)
        for row in rows:
            self.draw_card(pile.cards[row] if row >= pile.hidden else None, rects[row].move(offset))

    def draw_card(self, card: Card | None, rect: Rect) -> None:
        pygame.draw.rect(self.screen, "white" if card else BACK, rect, 0, 7)
        pygame.draw.rect(self.screen, "#555555" if card else "#dfe6f5", rect, 1, 7)
        if card:
            ink = "#c4161c" if card.color is rules.Color.RED else "#16161a"
            self.write(RANKS[card.rank - 1], ink, topleft=(rect.x + 6, rect.y + 2))
            self.draw_suit(card.suit, ink, Vector2(rect.right - 16, rect.y + 11), 9)
            self.draw_suit(card.suit, ink, Vector2(rect.center) + Vector2(0, 10), rect.width / 4)

    def draw_suit(self, suit: Suit, ink: str, middle: Vector2, size: float) -> None:
        stem: Points = [(0, 0), (0.35, 1), (-0.35, 1)]
        shapes: dict[Suit, tuple[Points, list[Points]]] = {
            Suit.CLUBS: ([(0, -0.5), (-0.5, 0.2), (0.5, 0.2)], [stem]),
            Suit.DIAMONDS: ([], [[(0, -1), (0.8, 0), (0, 1), (-0.8, 0)]]),
            Suit.HEARTS: ([(-0.45, -0.4), (0.45, -0.4)], [[(-0.85, -0.2), (0.8, -0.2), (0, 1)]]),
            Suit.SPADES: ([(-0.45, 0.2), (0.45, 0.2)], [[(-0.85, 0), (0.8, 0), (0, -1)], stem]),
        }
        circles, polygons = shapes[suit]
        for centre in circles:
            pygame.draw.circle(self.screen, ink, middle + Vector2(centre) * size, size * 0.5)
        for corners in polygons:
            pygame.draw.polygon(self.screen, ink, [middle + Vector2(at) * size for at in corners])

    def draw_bars(self) -> None:
        game = self.game
        for top in (0, WINDOW.bottom - BAR):
            self.screen.fill(BAR_COLOR, (0, top, WINDOW.width, BAR))
        for name, button in self.buttons.items():
            pygame.draw.rect(self.screen, FELT, button, 0, 6)
            left = game.hints_left if name == "Hint" else None
            self.write(name if left is None else f"{name} ({left})", "white", center=button.center)
        minutes, seconds = divmod(int(game.elapsed), 60)
        status = f"Score {game.score}     Moves {game.move_count}     Time {minutes}:{seconds:02}"
        self.write(status, "white", midright=(WINDOW.right - MARGIN, BAR // 2))
        self.write(self.message, GOLD, midleft=(MARGIN, WINDOW.bottom - BAR // 2))

    def write(self, text: str, color: str, **anchor: tuple[int, int]) -> None:
        image = self.font.render(text, True, color)
        self.screen.blit(image, image.get_rect(**anchor))

    def frame(self, seconds: float) -> bool:
        """Take the waiting events, and draw. False once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.save()
                return False
            self.handle(event)
        self.update(seconds)
        self.draw()
        pygame.display.flip()
        return True


def open_app(argv: list[str] | None = None) -> App:
    """Resume the saved game, or deal a new one."""
    parser = argparse.ArgumentParser(description="Play patience. Tap a card, or drag it.")
    parser.add_argument("key", nargs="?", default="spider-1")
    parser.add_argument("--seed", help="deal this seed")
    parser.add_argument("--folder", type=Path, help="where games are kept")
    arguments = parser.parse_args(argv)
    folder = arguments.folder or Path(pygame.system.get_pref_path("patience-rules", "example"))
    try:
        game = Game.new(arguments.key, seed=arguments.seed)
        name = game.variant.key + ("" if arguments.seed is None else f" {game.seed}")
        path = folder / f"{quote(name, safe='')}.json"
        pygame.init()
        pygame.display.set_caption(rules.about(game.variant).title)
        return App(rules.load(path) if path.exists() else game, path)
    except (rules.PatienceError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    app, clock = open_app(), pygame.Clock()
    while app.frame(clock.tick(60) / 1000):
        pass

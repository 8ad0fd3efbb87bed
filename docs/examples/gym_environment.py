"""Any variant as a Gymnasium environment. It needs gymnasium.

Use ``PatienceEnv("klondike")``, or ``gymnasium.make("Patience-v0", variant="klondike")``.
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from patience_rules import Card, Game, Outcome, Rank, Suit, Variant, possible_moves

NO_CARD, FACE_DOWN = 0, 1
CODES = {Card(rank, suit): 1 + 13 * at + rank for at, suit in enumerate(Suit) for rank in Rank}
Table = NDArray[np.int8]


class PatienceEnv(gymnasium.Env[Table, np.int64]):
    """An observation has a row for each pile, bottom card first. The reward is the score gained.

    An action that is masked out changes nothing, but takes a step.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, variant: Variant | str, max_steps: int = 1000, render_mode: str | None = None
    ) -> None:
        self.render_mode = render_mode
        self.game, self.steps, self.max_steps = Game.new(variant, seed=0), 0, max_steps
        self.moves = possible_moves(variant)
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.shape = len(self.game.position.piles), len(self.game.variant.pack)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = gymnasium.spaces.Box(0, max(CODES.values()), self.shape, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Table, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = Game.new(self.game.variant, seed=int(self.np_random.integers(2**63)))
        self.steps = 0
        if self.render_mode == "human":
            self.render()
        return self.observe(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Table, float, bool, bool, dict[str, Any]]:
        move, score = self.moves[action], self.game.score
        if self.game.check(move) is None:
            self.game = self.game.play(move)
        self.steps += 1
        is_over, is_cut = self.game.outcome is not Outcome.PLAYING, self.steps >= self.max_steps
        info = {"action_mask": self.action_masks()}
        if self.render_mode == "human":
            self.render()
        return self.observe(), float(self.game.score - score), is_over, is_cut, info

    def render(self) -> Any:
        """A line for each pile, as text for "ansi" and printed for "human"."""
        if self.render_mode not in self.metadata["render_modes"]:
            raise ValueError(f"to render, give a render_mode in {self.metadata['render_modes']}")
        text = "".join(
            " ".join([f"{place}:", *["##"] * pile.hidden, *map(str, pile.face_up)]) + "\n"
            for place, pile in self.game.view().piles.items()
        )
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def action_masks(self) -> NDArray[np.int8]:
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self.actions[move] for move in self.game.legal_moves()]] = 1
        return mask

    def observe(self) -> Table:
        table = np.full(self.shape, NO_CARD, np.int8)
        for row, pile in zip(table, self.game.view().piles.values(), strict=True):
            codes = [FACE_DOWN] * pile.hidden + [CODES[card] for card in pile.face_up]
            row[: len(codes)] = codes
        return table


gymnasium.register("Patience-v0", f"{__name__}:PatienceEnv", kwargs={"variant": "klondike"})

// Finds out whether a game is stuck or plainly won. With every card face up that can take
// seconds, so it has a worker of its own, and the next move does not wait for it.

import { Engine } from "./engine.js";

export class Lookout {
  #engine = new Engine({});
  #started;
  #queue = Promise.resolve();
  #newest;

  constructor(contents) {
    this.#started = this.#engine.start(contents);
    this.#started.catch(() => {}); // `look` reports it
  }

  /** The outlook of a saved game, or null if a newer one is asked for before its turn comes. */
  look(saved, language) {
    const details = (this.#newest = { saved, language });
    const answer = this.#queue.then(async () => {
      await this.#started;
      return details === this.#newest ? this.#engine.ask("outlook", details) : null;
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }
}

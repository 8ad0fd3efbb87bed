// The game in progress: sends what the player does to the engine, then shows and saves the reply.

import { Clock } from "./clock.js";
import { confirmGivingUp } from "./dialogs.js";
import { BadInput, Refused } from "./engine.js";
import { hideMessage, narrate, showMessage, showProblem } from "./notices.js";
import * as status from "./status.js";
import * as store from "./store.js";

/** It sends a "change" event when the cards are about to move. */
export class Play extends EventTarget {
  state = null;
  cardNames = {};
  #engine;
  #lookout;
  #language;
  #table;
  #queue = Promise.resolve();
  #unfinished = 0;
  #clock = new Clock((seconds) => {
    status.showTime(seconds);
    store.saveSeconds(this.key, seconds);
  });

  constructor(engine, lookout, table) {
    super();
    this.#engine = engine;
    this.#lookout = lookout;
    this.#table = table;
    store.onSavedElsewhere((key) => this.#inTurn(() => key === this.key && this.#restore(key)));
  }

  get key() {
    return this.state?.view.key;
  }

  speak(language) {
    return this.#inTurn(async () => {
      this.#language = language;
      this.cardNames = (await this.#engine.ask("speak", { language })).cards;
      if (this.state) this.#show(await this.#engine.ask("state"));
    });
  }

  // Starting

  /** Move each saved game whose key has lost an option to the key that it has now. */
  async renewKeys() {
    for (const key of store.savedKeys().filter((each) => each.includes("+"))) {
      try {
        const now = (await this.#engine.ask("key_of", { saved: store.savedGame(key) })).key;
        if (now === key) continue;
        if (!store.rename(key, now)) store.protect(key, now, () => store.remove(key));
        if (store.read("current") === key) store.write("current", now);
      } catch (error) {
        if (!(error instanceof BadInput)) throw error; // a damaged one is reported when opened
      }
    }
  }

  /**
   * Follow the first of the links that leads anywhere; links.js has their form.
   * The variant's saved game goes on, unless the link asks for another deal.
   */
  open(...links) {
    return this.#inTurn(async () => {
      const { key, code } = await this.#readFirst(links);
      if (!key) return;
      const isOpen = key === this.key || (await this.#restore(key));
      if (!isOpen || (code && code !== this.state.code && (await this.#mayReplace()))) {
        this.#beginAfresh(await this.#engine.ask("deal", { key, code }));
      }
      store.write("current", key);
    });
  }

  newDeal() {
    return this.#replace("deal", { key: this.key });
  }

  restart() {
    return this.#replace("restart");
  }

  async #readFirst(links) {
    for (const link of links) {
      try {
        return await this.#engine.ask("read_link", link);
      } catch (error) {
        if (!(error instanceof BadInput)) throw error;
        showProblem("bad-link", error.message);
      }
    }
    return {};
  }

  /** Show a variant's saved game, and tell whether there was one that opens. */
  async #restore(key) {
    store.release(key);
    const saved = store.savedGame(key);
    if (saved === null) return false;
    try {
      const state = await this.#engine.ask("restore", { key, saved });
      this.#begin(state, Math.max(state.view.elapsed, store.savedSeconds(key)));
      return true;
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
      store.protect(key, error.message, () => this.#save());
      return false;
    }
  }

  #replace(request, details) {
    return this.#inTurn(async () => {
      if (await this.#mayReplace()) this.#beginAfresh(await this.#engine.ask(request, details));
    });
  }

  async #mayReplace() {
    return !this.#isUnderWay || status.isStuck() || confirmGivingUp();
  }

  get #isUnderWay() {
    return this.state.view.move_count > 0 && this.state.view.outcome === "playing";
  }

  #beginAfresh(state) {
    this.#begin(state, 0);
    this.#save();
  }

  #begin(state, seconds) {
    this.#clear();
    this.#clock.seconds = seconds;
    status.showTime(seconds);
    status.showOutlook(state.view, {}); // the last game's no longer holds
    this.#table.lay(state.scene, { isDealt: !state.view.move_count });
    this.#show(state);
    narrate(state.about.title);
  }

  // Playing

  /** The piles that a grip may be dropped on, or nothing if it cannot be lifted. */
  lift(grip) {
    return this.#inTurn(async () => (await this.#engine.ask("lift", grip)).targets);
  }

  drop(grip, target) {
    return this.act("drop", { ...grip, target });
  }

  async tap(grip) {
    const isPlayed = await this.act("tap", grip);
    if (!isPlayed) this.#table.shake(grip);
    return isPlayed;
  }

  draw() {
    return this.act("draw");
  }

  /** Finish the game if it is known to be plainly won, and else play what is safe. */
  auto() {
    return this.act(status.canFinish() ? "finish" : "play_safe");
  }

  /** Make a request that changes the game, and tell whether it was allowed. */
  act(request, details) {
    return this.#inTurn(async () => {
      await this.#engine.ask("set_clock", { seconds: this.#clock.seconds });
      const state = await this.#engine.ask(request, details);
      this.#clear();
      this.#show(state, state.frames && this.#table.play(state.frames));
      this.#save();
      if (state.hint) this.#table.showHint(state.hint);
      if (state.said) (state.hint ? showMessage : narrate)(state.said);
      return true;
    });
  }

  tellTable() {
    return this.#inTurn(async () => narrate((await this.#engine.ask("tell_table")).said));
  }

  // Showing

  #clear() {
    this.dispatchEvent(new Event("change"));
    this.#table.mark("hinted");
    hideMessage();
  }

  /** Show a state at once, and how the game stands once `moving` has brought the cards there. */
  #show(state, moving) {
    this.state = state;
    this.#clock.isRunning = this.#isUnderWay;
    this.#table.describe(state);
    status.showState(state);
    this.#whileBusy(async () => {
      await moving;
      if (this.state !== state || state.view.outcome !== "won") return;
      status.showWin(state.view, this.#clock.seconds);
      if (moving) this.#table.celebrate();
    });
    this.#lookAhead(state, moving).catch((error) => showProblem("failed", error.message));
  }

  async #lookAhead(state, moving) {
    if (state.view.outcome === "won") return status.showOutlook(state.view, {});
    const [outlook] = await Promise.all([this.#lookout.look(state.save, this.#language), moving]);
    if (this.state === state) status.showOutlook(state.view, outlook);
  }

  #save() {
    store.saveSeconds(this.key, this.#clock.seconds);
    store.saveGame(this.key, this.state.save);
  }

  /** Do one thing at a time, in the order that the player asked. */
  #inTurn(task) {
    const earlier = this.#queue;
    return (this.#queue = this.#whileBusy(() => earlier.then(task)));
  }

  async #whileBusy(task) {
    this.#table.root.ariaBusy = ++this.#unfinished > 0;
    try {
      return await task();
    } catch (error) {
      if (error instanceof Refused) showMessage(error.message);
      else showProblem("failed", error.message);
      return undefined;
    } finally {
      this.#table.root.ariaBusy = --this.#unfinished > 0;
    }
  }
}

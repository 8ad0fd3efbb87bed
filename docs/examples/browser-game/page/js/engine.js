// A worker, whose requests are the methods of Bridge in bridge.py.

/** The rules said no. The message is in the player's language. */
export class Refused extends Error {}

/** The library could not use a save or a link. The message is in English. */
export class BadInput extends Error {}

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = [];
  #failure = null;

  /** `onLoad` and `onSearch` are given fractions. */
  constructor({ onLoad, onSearch }) {
    this.#worker.onmessage = ({ data }) => {
      if ("loaded" in data) onLoad?.(data.loaded);
      else if ("searched" in data) onSearch?.(data.searched);
      else if ("failed" in data) this.stop(new Error(data.failed));
      else this.#waiting.shift()?.(data.reply);
    };
    this.#worker.onerror = (event) => this.stop(new Error(event.message ?? "worker.js"));
  }

  /** Load Python and the wheels that contents.json lists. */
  start({ wheels, bytes }) {
    return this.ask("start", { wheels, bytes });
  }

  async ask(request, details = {}) {
    if (this.#failure) throw this.#failure;
    this.#worker.postMessage({ request, details });
    const reply = await new Promise((resolve) => this.#waiting.push(resolve));
    if (this.#failure) throw this.#failure;
    if (reply.refused) throw new Refused(reply.refused);
    if (reply.error) throw new BadInput(reply.error);
    if (reply.crash) throw new Error(reply.crash);
    return reply;
  }

  /** End the worker, even in the middle of a search. Each open request throws `reason`. */
  stop(reason) {
    this.#failure ??= reason ?? new Error("stopped");
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

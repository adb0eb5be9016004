// Lets only the newest of overlapping searches download or show anything.

/** How long typing has to pause before it is worth a download, in milliseconds. */
const PAUSE = 120;

export class Turns {
  #newest = 0;

  /**
   * Starts a search, and calls off all earlier ones. Neither callback runs once a newer has begun.
   * @template T
   * @param {object} search
   * @param {boolean} search.typing Whether downloads wait for a pause. What needs none is never delayed.
   * @param {(gate: import("./files.js").Gate) => Promise<T>} search.find
   * @param {(found: T) => void} search.show
   * @param {(error: unknown) => void} search.fail
   */
  async take({ typing, find, show, fail }) {
    const turn = ++this.#newest;
    const pause = typing && new Promise((resume) => setTimeout(resume, PAUSE));
    const gate = async () => {
      await pause;
      if (turn !== this.#newest) throw new DOMException("A newer search has begun", "AbortError");
    };
    const finish = await find(gate).then(
      (found) => () => show(found),
      (error) => () => fail(error),
    );
    if (turn === this.#newest) finish();
  }

  cancel() {
    this.#newest++;
  }
}

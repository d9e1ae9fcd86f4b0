import { ApiError } from "../../platform/api/client.ts";
import { discardDraft, fetchQuestion, restoreVersion, saveQuestion } from "./calls.ts";
import { editOf, isEmpty, isSame, merged, type Question, type Work, workOf } from "./work.ts";

export interface SessionState {
  /** The question that the work started from, or null for one that was never saved. */
  base: Question | null;
  /** The work as the server has it. */
  saved: Work;
  work: Work;
  /** What someone else has made of the question meanwhile. */
  theirs?: Question;
}

export function isUnsaved({ base, saved, work }: SessionState): boolean {
  return base ? !isSame(editOf(work), editOf(saved)) : !isEmpty(work);
}

export const isConflict = (error: unknown) => error instanceof ApiError && error.code === "edit_conflict";

/**
 * The editing of one question. It lives outside React because a save may outlast the page. Whatever is unsaved is
 * also in the tab's storage, where it survives a reload and the end of a sign-in.
 */
export class Session {
  #state: SessionState;
  #listeners = new Set<() => void>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly userId: number,
    readonly poolId: number,
    question: Question | null,
    work: Work,
  ) {
    this.#state = { base: question, saved: work, work };
    const stored = sessionStorage.getItem(this.#storageKey);
    if (!stored) return;
    const kept: SessionState = JSON.parse(stored);
    this.#state = { ...kept, theirs: question && question.revision !== kept.base?.revision ? question : undefined };
  }

  get #storageKey() {
    return `unsaved/${this.userId}/${this.poolId}/${this.#state.base?.id ?? "new"}`;
  }

  getState = () => this.#state;

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  #set(change: Partial<SessionState>) {
    sessionStorage.removeItem(this.#storageKey);
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
    if (isUnsaved(this.#state)) sessionStorage.setItem(this.#storageKey, JSON.stringify(this.#state));
  }

  /** One call at a time, so that each has the revision that the last one left. */
  #inTurn<T>(call: (state: SessionState) => Promise<T>): Promise<T> {
    const outcome = this.#queue.then(async () => {
      try {
        return await call(this.#state);
      } catch (error) {
        const { base } = this.#state;
        if (base && isConflict(error)) this.#set({ theirs: await fetchQuestion(base) });
        throw error;
      }
    });
    this.#queue = outcome.catch(() => undefined);
    return outcome;
  }

  #startFrom(question: Question) {
    const work = workOf(question);
    this.#set({ base: question, saved: work, work, theirs: undefined });
  }

  edit = (change: Partial<Work>) => this.#set({ work: { ...this.#state.work, ...change } });

  async #save({ base, work }: SessionState, publish: boolean) {
    const question = await saveQuestion(this.poolId, base, work, publish);
    this.#set({ base: question, saved: work });
    return question;
  }

  save = (publish: boolean) => this.#inTurn((state) => this.#save(state, publish));

  /** Gives the question if there was something to save. */
  saveIfNeeded = () => this.#inTurn(async (state) => (isUnsaved(state) ? this.#save(state, false) : undefined));

  discardChanges = () => this.#set({ work: this.#state.saved });

  discardDraft = () => this.#inTurn(async ({ base }) => base && this.#startFrom(await discardDraft(base)));

  /** Unsaved work stays in the fields. */
  restore = (number: number) =>
    this.#inTurn(async ({ base }) => {
      if (!base) return;
      const question = await restoreVersion(base, number);
      if (isUnsaved(this.#state)) this.#set({ base: question, saved: workOf(question) });
      else this.#startFrom(question);
    });

  keepMine() {
    const { saved, work, theirs } = this.#state;
    if (!theirs) return;
    const theirWork = workOf(theirs);
    this.#set({ base: theirs, saved: theirWork, work: merged(saved, work, theirWork), theirs: undefined });
  }

  takeTheirs() {
    if (this.#state.theirs) this.#startFrom(this.#state.theirs);
  }

  /** For a question that someone has deleted: the next save makes a new one. */
  detach = () => this.#set({ base: null, theirs: undefined });
}

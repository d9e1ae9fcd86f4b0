import { ApiError } from "../../platform/api/client.ts";
import { discardDraft, fetchQuestion, MadeAndChanged, restoreVersion, saveQuestion, undelete } from "./calls.ts";
import { differInRevisionAlone, editOf, isEmpty, isSame, merged, type Question, type Work, workOf } from "./work.ts";

export interface SessionState {
  /** The question that the work started from, or null for one that was never saved. */
  base: Question | null;
  /** The work as the server has it. */
  saved: Work;
  work: Work;
  /** What someone else has made of the question meanwhile. */
  theirs?: Question;
  /** Of a save that got no reply, and so may have been made. The next try sends it again. */
  saveKey?: string;
  /** Unsaved work that was given up. It can be had back until the next edit or save. */
  discarded?: Work;
}

export function isUnsaved({ base, saved, work }: SessionState): boolean {
  return base ? !isSame(editOf(work), editOf(saved)) : !isEmpty(work);
}

export const isConflict = (error: unknown) =>
  error instanceof MadeAndChanged || (error instanceof ApiError && error.code === "edit_conflict");

/** The server has surely not done it. */
const isRefusal = (error: unknown) => error instanceof ApiError && [403, 404, 409, 413, 422].includes(error.status);

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** What the tab has kept, brought together with the question as it is now. */
function resumed(kept: SessionState, fresh: SessionState): SessionState {
  const { base } = fresh;
  if (!base || !kept.base) return kept;
  if (differInRevisionAlone(base, kept.base)) return { ...kept, base, theirs: undefined };
  if (!isUnsaved(kept) || !isUnsaved({ ...fresh, work: kept.work })) return fresh;
  // The change may be this editor's own, and the next save finds out.
  return { ...kept, theirs: kept.saveKey ? undefined : base };
}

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
    if (stored) this.#state = resumed(JSON.parse(stored), this.#state);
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
    const isWorthKeeping = isUnsaved(this.#state) || this.#state.discarded;
    if (isWorthKeeping) sessionStorage.setItem(this.#storageKey, JSON.stringify(this.#state));
  }

  async #attempt<T>(call: (state: SessionState) => Promise<T>): Promise<T> {
    try {
      return await call(this.#state);
    } catch (error) {
      const { base } = this.#state;
      const id = error instanceof MadeAndChanged ? error.id : base?.id;
      if (!id || !isConflict(error)) throw error;
      const theirs = await fetchQuestion({ poolId: this.poolId, id });
      if (base && theirs.revision !== base.revision && differInRevisionAlone(theirs, base)) {
        this.#set({ base: theirs });
        return this.#attempt(call);
      }
      this.#set({ theirs, saveKey: undefined });
      throw error;
    }
  }

  /** One call at a time, so that each has the revision that the last one left. */
  #inTurn<T>(call: () => Promise<T>): Promise<T> {
    const outcome = this.#queue.then(call);
    this.#queue = outcome.catch(() => undefined);
    return outcome;
  }

  #change = <T>(call: (state: SessionState) => Promise<T>) => this.#inTurn(() => this.#attempt(call));

  #startFrom(question: Question, discarded?: Work) {
    const work = workOf(question);
    this.#set({ base: question, saved: work, work, theirs: undefined, saveKey: undefined, discarded });
  }

  edit = (change: Partial<Work>) => this.#set({ work: { ...this.#state.work, ...change }, discarded: undefined });

  async #save({ base, work, saveKey: unanswered }: SessionState, publish: boolean) {
    const saveKey = unanswered ?? randomKey();
    this.#set({ saveKey });
    try {
      const question = await saveQuestion(this.poolId, base, work, publish, saveKey);
      this.#set({ base: question, saved: work, saveKey: undefined, discarded: undefined });
      return question;
    } catch (error) {
      if (isRefusal(error)) this.#set({ saveKey: unanswered });
      throw error;
    }
  }

  save = (publish: boolean) => this.#change((state) => this.#save(state, publish));

  /** Gives the question if there was something to save. */
  saveIfNeeded = () => this.#change(async (state) => (isUnsaved(state) ? this.#save(state, false) : undefined));

  discardChanges() {
    const { base, saved, work, saveKey } = this.#state;
    // What is written next in a new question's place is another question.
    this.#set({ work: saved, discarded: work, saveKey: base ? saveKey : undefined });
  }

  bringBackDiscarded = () => this.#state.discarded && this.edit(this.#state.discarded);

  /** Gives the trash entry that holds the draft. */
  discardDraft = () =>
    this.#change(async ({ base }) => {
      if (!base) return null;
      const { trashId, ...question } = await discardDraft(base);
      this.#startFrom(question);
      return trashId;
    });

  /** What was typed since stays in the fields, and the draft shows beside it. */
  restoreDraft = (trashId: number) =>
    this.#inTurn(async () => {
      const restored = await undelete(trashId);
      const question = await fetchQuestion({ poolId: this.poolId, id: Number(restored.draftOf) });
      if (isUnsaved(this.#state)) this.#set({ theirs: question });
      else this.#startFrom(question);
      return restored;
    });

  /** Unsaved work stays in the fields. */
  restore = (number: number) =>
    this.#change(async ({ base }) => {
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
    if (this.#state.theirs) this.#startFrom(this.#state.theirs, this.#state.work);
  }

  /** For a question that someone has deleted: the next save makes a new one. */
  detach = () => this.#set({ base: null, theirs: undefined, saveKey: undefined });
}

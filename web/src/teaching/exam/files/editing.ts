import { t } from "@lingui/core/macro";
import { createContext } from "react";
import type { AnswerFile } from "../../../bank/questions/files/source.ts";
import { filesAt, names, withFiles } from "../answers/attached.ts";
import type { Outbox } from "../answers/Outbox.ts";
import { changed, wanted } from "../answers/slot.ts";
import type { FileOutbox } from "./FileOutbox.ts";
import { prepare } from "./prepare.ts";

/** The question in view. */
export interface Asked {
  itemId: number;
  outbox: Outbox;
  allowsPhone: boolean;
  /** Makes a change to the answer, once the student knows what a late one costs. */
  unlessLate(change: () => void): void;
}

export const AskedContext = createContext<Asked | null>(null);

/** Changes to the files of one answer or part. Each starts from the answer as it is by then, so no typing is lost. */
export function editing({ itemId, outbox }: Asked, part: number | null, limit: number, files: FileOutbox) {
  function present(): AnswerFile[] {
    const slot = outbox.getState().slots.get(itemId);
    return slot ? filesAt(wanted(slot).payload, part) : [];
  }
  const write = (list: AnswerFile[]) =>
    outbox.edit(itemId, (slot, now) => changed(slot, { payload: withFiles(wanted(slot).payload, part, list) }, now));
  const has = (hash: string) => present().some((file) => file.hash === hash);
  const isNamed = (hash: string) =>
    [...outbox.getState().slots.values()].some((slot) =>
      [wanted(slot).payload, ...slot.setAside].some((payload) => names(payload, hash)),
    );

  async function addOne(file: File) {
    const prepared = await prepare(file);
    const { hash } = prepared;
    const { arrived, waiting } = files.getState();
    // Choosing a missing file again brings its bytes.
    if (has(hash) && (arrived.has(hash) || waiting.has(hash)))
      throw new Error(t`“${{ name: file.name }}” is in this answer already.`);
    if (!has(hash) && present().length >= limit) {
      throw new Error(t`“${{ name: file.name }}” was not added, because this answer has all the files that it takes.`);
    }
    if (!has(hash)) write([...present(), { hash, turns: 0 }]);
    void files.add(prepared);
  }

  return {
    /** Gives what is to be said of those that it could not add. */
    async add(chosen: File[]): Promise<string[]> {
      const problems: string[] = [];
      await files.whilePreparing(async () => {
        // One at a time, since a photo takes some 50 MiB while it is open.
        for (const file of chosen) await addOne(file).catch(({ message }: Error) => problems.push(message));
      });
      return problems;
    },

    turn: (hash: string) =>
      write(present().map((file) => (file.hash === hash ? { hash, turns: ((file.turns ?? 0) + 1) % 4 } : file))),

    /** Gives the way to undo it, which says whether there was still room. */
    remove(file: AnswerFile): () => boolean {
      const position = present().findIndex(({ hash }) => hash === file.hash);
      write(present().filter(({ hash }) => hash !== file.hash));
      const sendAgain = isNamed(file.hash) ? undefined : files.withdraw(file.hash);
      return () => {
        if (has(file.hash)) return true;
        if (present().length >= limit) return false;
        write(present().toSpliced(position, 0, file));
        void sendAgain?.();
        return true;
      };
    },
  };
}

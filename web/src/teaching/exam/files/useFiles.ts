import { useQuery } from "@tanstack/react-query";
import { createContext, use, useEffect, useLayoutEffect, useSyncExternalStore } from "react";
import { useMe } from "../../../identity/account/session.ts";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { serverNow } from "../../../platform/api/clock.ts";
import { useStored } from "../../../platform/ui/useStored.ts";
import type { Answers } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import type { FileOutbox } from "./FileOutbox.ts";
import { fileOutboxOf } from "./outboxes.ts";
import { hashesIn, type Known } from "./standing.ts";

const ASK_EVERY_MS = { linked: 2000, otherwise: 10_000 };

export interface AttemptFiles extends Known {
  attemptId: number;
  outbox: FileOutbox;
  /** What phones have added, and no save has named yet, if that has been read. */
  fromPhone: Schemas["PhoneFile"][] | undefined;
  /** When that was asked for, by `performance.now`. */
  askedAt: number;
  /** A phone may send files until then. */
  expectPhone(until: string): void;
}

export const FilesContext = createContext<AttemptFiles | null>(null);

export function useFiles(): AttemptFiles {
  const files = use(FilesContext);
  if (!files) throw new Error("useFiles needs an attempt's page above it.");
  return files;
}

/** What this browser and the server have of an attempt's files. While an admin views as the student, it sends none. */
export function useAttemptFiles(id: number, attempt: Attempt | undefined, answers: Answers): AttemptFiles {
  const { id: userId, viewedBy } = useMe();
  const outbox = fileOutboxOf(userId, id);
  const files = useSyncExternalStore(outbox.subscribe, outbox.getState);
  const [linkedUntil, link] = useStored("sessionStorage", `attempt-${id}-phone`, 0);
  const isOpen = attempt !== undefined && !attempt.endedAt;

  // A paper that an earlier release kept on the device has no list.
  useLayoutEffect(() => outbox.learn(attempt?.files ?? []), [outbox, attempt?.files]);

  const hashes = hashesIn(answers);
  const unknown = hashes.filter((hash) => !files.arrived.has(hash) && !files.waiting.has(hash));
  // Another tab may have added one.
  // biome-ignore lint/correctness/useExhaustiveDependencies: see above
  useLayoutEffect(() => {
    if (!viewedBy) void outbox.open();
  }, [outbox, viewedBy, unknown.join()]);

  const revisions = [...answers.slots.values()].reduce((sum, { stored }) => sum + stored.revision, 0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a save that went through may have named it
  useEffect(() => outbox.retry("unnamed"), [outbox, revisions]);
  useEffect(() => {
    if (isOpen) outbox.retry("late");
  }, [outbox, isOpen]);

  const isLinked = isOpen && (linkedUntil > 0 || Boolean(attempt.fromPhone?.length));
  const listed = useQuery({
    // Only a list that was read after a file was named can say that it is missing.
    queryKey: ["attempt-files", id, unknown],
    async queryFn() {
      const askedAt = performance.now();
      const listed = await reply(api.GET("/app/api/attempts/{id}/files", byId(id)));
      outbox.learn(listed.files);
      return { ...listed, askedAt };
    },
    enabled: isLinked || unknown.length > 0,
    refetchInterval: () => ASK_EVERY_MS[isLinked && serverNow() < linkedUntil ? "linked" : "otherwise"],
    refetchIntervalInBackground: true,
    retry: false,
    gcTime: 0,
  }).data;

  return {
    ...files,
    attemptId: id,
    outbox,
    missing: new Set(listed ? unknown : []),
    fromPhone: listed?.fromPhone,
    askedAt: listed?.askedAt ?? 0,
    expectPhone: (until) => link(() => Date.parse(until)),
  };
}

import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { nameOf } from "../../../../bank/questions/files/source.ts";
import { partLabel } from "../../../../bank/questions/shared/letter.ts";
import { ApiError, isPassing } from "../../../../platform/api/client.ts";
import { queryClient } from "../../../../platform/api/queries.ts";
import { Button } from "../../../../platform/ui/Button.tsx";
import { Card } from "../../../../platform/ui/Card.tsx";
import { Loading } from "../../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../../platform/ui/Notice.tsx";
import { Page } from "../../../../platform/ui/Page.tsx";
import { when } from "../../words.ts";
import { isBusy } from "../FileOutbox.ts";
import { FileRow } from "../FileRow.tsx";
import { PickButton } from "../PickButton.tsx";
import { prepare } from "../prepare.ts";
import { standingOf } from "../standing.ts";
import { phoneOutbox, readTarget, type Target } from "./link.ts";

/** The student may make room on their computer, and the link may end. */
const ASK_EVERY_MS = 5000;

function onHashChange(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** The secret stays in the address, since a phone may load the page anew when its camera closes. */
export default function PhonePage() {
  const secret = useSyncExternalStore(onHashChange, () => location.hash.slice(1));
  return <Sender key={secret} secret={secret} />;
}

const leadOf = ({ questionNumber, part }: Target) =>
  typeof part === "number"
    ? t`They go to your answer to question ${{ number: questionNumber }}, part ${{ part: partLabel(part) }}.`
    : t`They go to your answer to question ${{ number: questionNumber }}.`;

const roomOf = ({ filesLeft: count, expiresAt }: Target) =>
  plural(count, {
    one: `The answer has room for # more, and this link works until ${{ when: when(expiresAt) }}.`,
    other: `The answer has room for # more, and this link works until ${{ when: when(expiresAt) }}.`,
  });

const hasEnded = (error: unknown) => error instanceof ApiError && !isPassing(error) && error.status !== 423;

function Sender({ secret }: { secret: string }) {
  const queryKey = ["phone", secret];
  const isSecret = /^[\w-]+$/.test(secret);
  const { data: target, error } = useQuery({
    queryKey,
    queryFn: () => readTarget(secret),
    enabled: isSecret,
    retry: false,
    refetchInterval: ({ state }) => !hasEnded(state.error) && ASK_EVERY_MS,
  });
  const [outbox] = useState(() => phoneOutbox(secret, (target) => queryClient.setQueryData(queryKey, target)));
  const files = useSyncExternalStore(outbox.subscribe, outbox.getState);
  const [problems, setProblems] = useState<string[]>([]);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("online", () => outbox.reconnect(), { signal });
    addEventListener("beforeunload", (event) => isBusy(outbox.getState()) && event.preventDefault(), { signal });
    document.addEventListener("visibilitychange", () => outbox.retry("held"), { signal });
    return () => listening.abort();
  }, [outbox]);

  function take(chosen: File[]) {
    setProblems([]);
    const note = ({ message }: Error) => setProblems((problems) => [...new Set([...problems, message])]);
    return outbox.whilePreparing(async () => {
      for (const file of chosen) await prepare(file).then((prepared) => outbox.add(prepared), note);
    });
  }

  const isOver = !isSecret || hasEnded(error);
  const isFull = target?.filesLeft === 0;
  return (
    <Page title={t`Add photos`} lead={target && leadOf(target)} width="narrow">
      {!target && !isOver && !error && <Loading />}
      {!target && !isOver && error && (
        <Notice tone="warning">
          {error.message} {t`This page keeps trying.`}
        </Notice>
      )}
      {isOver && (
        <Notice tone="warning">
          {t`This link does not work any more. If your attempt is still open, make a new code on your computer.`}
        </Notice>
      )}
      {target && !isOver && (
        <Card>
          <PickButton camera variant="primary" busy={isFull} onFiles={take}>
            {t`Take a photo`}
          </PickButton>
          <PickButton busy={isFull} onFiles={take}>
            {t`Choose a photo or a PDF`}
          </PickButton>
          <p className="muted small" role="status">
            {isFull ? t`The answer has all the files that it takes.` : roomOf(target)}
          </p>
        </Card>
      )}
      {problems.map((problem) => (
        <Notice key={problem} tone="danger">
          {problem}
        </Notice>
      ))}
      {files.addresses.size > 0 && (
        <Card>
          <ul className="attached-files">
            {[...files.addresses].map(([hash, address], position) => {
              const waiting = files.waiting.get(hash);
              const file = waiting ?? files.arrived.get(hash);
              const standing = standingOf({ ...files, missing: new Set() }, hash);
              return (
                <FileRow
                  key={hash}
                  name={nameOf(file, position)}
                  located={file && { ...file, address }}
                  {...{ standing, waiting }}
                >
                  {standing === "refused" && !isOver && (
                    <Button small onClick={() => outbox.retry("refused")}>
                      {t`Try again`}
                    </Button>
                  )}
                </FileRow>
              );
            })}
          </ul>
        </Card>
      )}
      <p className="muted small" role="status">
        {isBusy(files)
          ? t`Keep this page open until every file is sent.`
          : files.arrived.size > 0 && t`What is sent is in your answer. You can turn or remove it on your computer.`}
      </p>
    </Page>
  );
}

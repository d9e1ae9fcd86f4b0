import { plural, t } from "@lingui/core/macro";
import { AnswerFiles } from "../../../bank/questions/files/AnswerFiles.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import type { Answers } from "../answers/Outbox.ts";
import { areKept, countOf, hashesIn, standingOf } from "./standing.ts";
import { reasonOf } from "./upload.ts";
import { useFiles } from "./useFiles.ts";

export const filesNotCounted = (count: number) =>
  plural(count, {
    one: "# file never reached the server, so it was not counted.",
    other: "# files never reached the server, so they were not counted.",
  });

/** For a page without the paper: the files that the server lacks, and what will become of them. */
export function LeftFiles({ answers, isFinal = false }: { answers: Answers; isFinal?: boolean }) {
  const files = useFiles();
  const left = [...files.waiting.values()];
  const having = (...standings: string[]) => left.filter(({ hash }) => standings.includes(standingOf(files, hash)));
  const [beingSent, unnamed, lost] = [having("sending", "held"), having("unnamed"), having("late", "refused")];
  const missing = countOf(files, answers, "missing");
  const reasons = new Set(lost.flatMap(({ trouble }) => reasonOf(trouble) ?? []));
  const arrived = countOf(files, answers, "arrived");
  return (
    <>
      {arrived > 0 && arrived === hashesIn(answers).length && left.length === 0 && (
        <Notice tone="success">
          {plural({ count: arrived }, { one: "Your file has arrived.", other: "Your # files have arrived." })}
        </Notice>
      )}
      {beingSent.length > 0 && (
        <div role="status">
          <Notice tone="warning">
            {plural(
              { count: beingSent.length },
              {
                one: "# file is still being sent. Keep this page open.",
                other: "# files are still being sent. Keep this page open.",
              },
            )}{" "}
            {!isFinal && t`A file of a saved answer counts if it arrives before the results are released.`}{" "}
            {!areKept(files) && t`This browser cannot keep files once the page is closed.`}
          </Notice>
        </div>
      )}
      {unnamed.length > 0 && (
        <Notice tone="danger">
          {plural(
            { count: unnamed.length },
            {
              one: "# file cannot be sent until its answer is saved.",
              other: "# files cannot be sent until their answers are saved.",
            },
          )}
        </Notice>
      )}
      {missing > 0 && (
        <Notice tone="danger">
          {isFinal
            ? filesNotCounted(missing)
            : plural(
                { count: missing },
                {
                  one: "# file was added in another browser, which has not sent it. Open Quizhall there before the results are released.",
                  other:
                    "# files were added in another browser, which has not sent them. Open Quizhall there before the results are released.",
                },
              )}
        </Notice>
      )}
      {lost.length > 0 && (
        <>
          <Notice tone="danger">
            {filesNotCounted(lost.length)} {[...reasons].join(" ")}
          </Notice>
          <Card title={t`Unsent files`} description={t`They are only kept in this browser.`}>
            <AnswerFiles files={lost.map(({ hash }) => ({ hash, turns: 0 }))} />
          </Card>
        </>
      )}
    </>
  );
}

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { listed } from "../../exam/words.ts";

export type UnseenFiles = Schemas["UnseenFiles"];

export const unseenFilesOf = (id: number) => reply(api.GET("/app/api/evaluations/{id}/unseen-files", byId(id)));

const whose = (answers: UnseenFiles[]) =>
  listed(answers.map(({ studentName, itemNumber }) => t`${studentName} (question ${itemNumber})`));

/** Names the answers with files that no grader can have seen. */
export function UnseenFilesNotice({ answers }: { answers: UnseenFiles[] }) {
  const missing = answers.filter(({ missing }) => missing > 0);
  const late = answers.filter(({ afterGrading }) => afterGrading > 0);
  return (
    <>
      {missing.length > 0 && (
        <>
          <Notice tone="warning">
            <Trans>Files have not arrived from {{ names: whose(missing) }}.</Trans>
          </Notice>
          <p>
            {t`They arrive when the student opens Quizhall in the browser that they worked in. After the release, they no longer count.`}
          </p>
        </>
      )}
      {late.length > 0 && (
        <>
          <Notice tone="warning">
            <Trans>Files arrived after the grading, from {{ names: whose(late) }}.</Trans>
          </Notice>
          <p>{t`They count, because they were handed in on time. Grade those answers again.`}</p>
        </>
      )}
    </>
  );
}

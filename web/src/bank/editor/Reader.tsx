import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { QuestionStatistics } from "../pools/statistics/PoolStatistics.tsx";
import { Filing } from "./Filing.tsx";
import { HistoryButton } from "./History.tsx";
import { Preview, usePreview } from "./Preview.tsx";
import { QuestionPage } from "./QuestionPage.tsx";
import { ReadOnlyWriting } from "./WritingFields.tsx";
import { type Question, workOf } from "./work.ts";

export function Reader({ pool, question }: { pool: Schemas["Pool"]; question: Question }) {
  const work = workOf(question);
  const preview = usePreview(work);
  return (
    <QuestionPage title={t`Question`} pool={pool} question={question} actions={<HistoryButton question={question} />}>
      <Notice>
        <Trans>
          You may read this quiz and try its questions. {{ ownerName: pool.ownerName }} can let you edit it.
        </Trans>
      </Notice>
      <div className="editor-columns">
        <div className="editor-fields stack">
          <Card>
            <ReadOnlyWriting writing={work} />
          </Card>
          <Card>
            <fieldset className="read-only" disabled>
              <Filing poolId={pool.id} work={work} onChange={() => undefined} />
            </fieldset>
          </Card>
          <QuestionStatistics question={question} />
        </div>
        <Card title={t`As learners see it`}>
          <Preview preview={preview} poolId={pool.id} />
        </Card>
      </div>
    </QuestionPage>
  );
}

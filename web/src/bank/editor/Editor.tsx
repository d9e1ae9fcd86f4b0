import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { FieldProblems } from "../../platform/ui/Form.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { QuestionStatistics } from "../pools/statistics/PoolStatistics.tsx";
import { Conflict } from "./Conflict.tsx";
import { declaredIn } from "./extras.ts";
import { Filing } from "./Filing.tsx";
import { HistoryButton } from "./History.tsx";
import { takeOver } from "./handover.ts";
import { Preview, usePreview } from "./Preview.tsx";
import { focusField } from "./problems.ts";
import { QuestionPage } from "./QuestionPage.tsx";
import { SaveBar } from "./SaveBar.tsx";
import { TextTools } from "./TextTools.tsx";
import { TypePicker } from "./TypePicker.tsx";
import { useActions } from "./useActions.ts";
import { useSession } from "./useSession.ts";
import { WritingFields } from "./WritingFields.tsx";
import { inMarkdown, isEmpty, type Question, type Work } from "./work.ts";

interface EditorProps {
  pool: Schemas["Pool"];
  question: Question | null;
  initialWork: Work;
}

/** The next question is likely to be of the same kind, and to go to the same place. */
function nextAddress(poolId: number, { type, format, categoryId, tags }: Work): string {
  const search = new URLSearchParams({ type, format, ...(categoryId && { categoryId: String(categoryId) }) });
  for (const tag of tags) search.append("tag", tag);
  return `/pools/${poolId}/questions/new?${search}`;
}

export function Editor({ pool, question, initialWork }: EditorProps) {
  const { session, state, leaveAsItIs } = useSession(pool.id, question, initialWork);
  const { base, work, theirs } = state;
  const preview = usePreview(work);

  // Nobody wants to hear of an empty field before they have reached it.
  const [showsProblems, setShowsProblems] = useState(false);
  const actions = useActions(session, leaveAsItIs, setShowsProblems);
  const problem = preview.query.data?.problem;
  const problems = [actions.filingProblem, showsProblems && problem].filter((problem) => !!problem);

  useEffect(takeOver, []);
  useShortcut("s", () => actions.save(false));
  useShortcut("Enter", () => actions.save(true));

  function showProblem(field: string) {
    setShowsProblems(true);
    focusField(field);
  }

  const headerActions = base && (
    <>
      <LinkButton small icon="plus" href={nextAddress(pool.id, work)}>
        {t`New question`}
      </LinkButton>
      <HistoryButton question={base} onRestore={actions.restore} />
      <Button small variant="danger" busy={actions.isBusy} onClick={actions.remove}>
        {t`Delete`}
      </Button>
    </>
  );

  return (
    <QuestionPage
      title={question ? t`Edit question` : t`New question`}
      pool={pool}
      question={base}
      actions={headerActions}
    >
      {theirs && (
        <Conflict theirs={theirs} mine={work} onKeepMine={actions.keepMine} onTakeTheirs={actions.takeTheirs} />
      )}
      {base?.draftIsBehind && !theirs && (
        <Notice tone="warning">
          <Trans>
            Version {{ version: base.version }} was published after this draft was saved, and is in the history. Publish
            the draft to replace it, or discard the draft to work on it.
          </Trans>
        </Notice>
      )}
      {base && base.warnings.length > 0 && (
        <Notice tone="warning">
          <p>
            <Trans>Learners cannot see all of version {{ version: base.version }}.</Trans>
          </p>
          {base.warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Notice>
      )}
      <TypePicker writing={work} onChange={session.edit} />
      <div className="editor-columns">
        <div className="editor-fields stack">
          <FieldProblems problems={problems}>
            <Card>
              <TextTools
                poolId={pool.id}
                format={work.format}
                variables={declaredIn(work)}
                onFormat={(format) => session.edit({ format })}
                onImage={() => session.edit(inMarkdown(session.getState().work))}
              >
                <WritingFields writing={work} onChange={session.edit} />
              </TextTools>
            </Card>
            <Card>
              <Filing poolId={pool.id} work={work} onChange={session.edit} />
            </Card>
          </FieldProblems>
          {base && <QuestionStatistics question={base} />}
        </div>
        <Card title={t`As learners see it`}>
          <Preview preview={preview} poolId={pool.id} />
          {problem && !isEmpty(work) && (
            <div className="not-ready">
              <Notice>
                <div className="heading-row">
                  <p>
                    {t`Not ready to try or publish.`} {problem.message}
                  </p>
                  <Button small onClick={() => showProblem(problem.field)}>
                    {t`Show me`}
                  </Button>
                </div>
              </Notice>
            </div>
          )}
        </Card>
      </div>
      <SaveBar state={state} actions={actions} />
    </QuestionPage>
  );
}

/** With Control, or with Command on a Mac. */
function useShortcut(key: string, act: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // AltGr counts as Control and Alt, and types "ś" in Polish.
    if (event.key !== key || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

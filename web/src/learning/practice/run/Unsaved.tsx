import { plural, t } from "@lingui/core/macro";
import { useQueries } from "@tanstack/react-query";
import { isSameAnswer } from "../../../bank/questions/Question.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { itemQuery, type Run } from "./run.ts";
import { type Drafts, useStoredDrafts } from "./useDrafts.ts";

/** What keeps a mock exam's answers from being saved. */
export function Unsaved({ drafts: { held, refused } }: { drafts: Drafts }) {
  return (
    <>
      {held > 0 && (
        <Notice tone="warning">
          {plural(
            { count: held },
            {
              one: "# answer is not saved yet. It is being sent again, so keep this page open and check your connection.",
              other:
                "# answers are not saved yet. They are being sent again, so keep this page open and check your connection.",
            },
          )}
        </Notice>
      )}
      {refused.map(({ position, refusal }) => (
        <Notice key={position} tone="danger">
          {t`The answer to question ${{ number: position }} is not saved.`} {refusal}
        </Notice>
      ))}
    </>
  );
}

/** The answers that a mock exam ended without. The server is asked, since a save may have lost only its reply. */
export function NotCounted({ run }: { run: Run }) {
  const [drafts] = useStoredDrafts(run);
  const left = run.feedback === "end" ? Object.keys(drafts).map(Number) : [];
  const items = useQueries({ queries: left.map((position) => ({ ...itemQuery(run.id, position), staleTime: 0 })) });
  return items.map(
    ({ data: item, isFetchedAfterMount }) =>
      item &&
      isFetchedAfterMount &&
      !isSameAnswer(item.answer, drafts[item.position]) && (
        <Notice key={item.position} tone="danger">
          {t`Your last answer to question ${{ number: item.position }} was not saved before the end, so it was not counted.`}
        </Notice>
      ),
  );
}

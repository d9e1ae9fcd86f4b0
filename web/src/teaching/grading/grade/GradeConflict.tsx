import { plural, t } from "@lingui/core/macro";
import { Button } from "../../../platform/ui/Button.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import type { Gradable } from "../grading.ts";
import { useHistory } from "./GradeHistory.tsx";

interface GradeConflictProps {
  item: Gradable;
  onMine(): void;
  onTheirs(): void;
}

function headingOf(grader: string | undefined, given: number | null): string {
  if (given === null)
    return grader ? t`${grader} has just given this a comment.` : t`Someone has just given this a comment.`;
  return grader
    ? t`${grader} has just given this ${plural({ count: given }, { one: "# point", other: "# points" })}.`
    : t`Someone has just given this ${plural({ count: given }, { one: "# point", other: "# points" })}.`;
}

/** What someone else has saved meanwhile, above the fields that still hold the grader's own. */
export function GradeConflict({ item, onMine, onTheirs }: GradeConflictProps) {
  const grader = useHistory(item).data?.find(({ kind, part }) => kind === "grade" && part === item.part)?.graderName;
  const given = item.marking?.given ?? null;
  const isGraded = given !== null || item.comment !== null;
  return (
    <div role="alert">
      <Notice tone="warning">
        <div className="stack tight">
          <strong>
            {isGraded ? headingOf(grader, given) : t`This answer has just changed, or its points were taken back.`}
          </strong>
          {item.comment && <p className="remark as-typed">{item.comment}</p>}
          <p>{t`Yours is still in the fields below, and is not saved.`}</p>
          <div className="cluster">
            <Button small onClick={onTheirs}>
              {isGraded ? t`Keep theirs` : t`Discard mine`}
            </Button>
            <Button small onClick={onMine}>
              {t`Save mine`}
            </Button>
          </div>
        </div>
      </Notice>
    </div>
  );
}

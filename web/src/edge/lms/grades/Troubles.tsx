import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Notice } from "../../../platform/ui/Notice.tsx";
import type { ColumnProps } from "./grades.ts";

/** Why some of a column's grades are not where they should be. */
export function Troubles({ column, platformName }: ColumnProps) {
  const { waiting, refused, trouble, isDeleted, isTrying } = column;
  if (isDeleted && waiting > 0) {
    return (
      <Notice tone="warning">
        <Trans>
          Its column was deleted in {platformName}. Add the activity there again and open it, or press Send again for a
          new column.
        </Trans>
      </Notice>
    );
  }
  const isStuck = waiting > 0 && !isTrying;
  if (!trouble && !isStuck && refused === 0) return null;
  return (
    <Notice tone="warning">
      <div className="stack tight">
        {trouble && <p>{trouble}</p>}
        {trouble && isTrying && <p>{t`Quizhall keeps trying by itself.`}</p>}
        {isStuck && <p>{t`Quizhall has stopped trying. Press Send again once the cause is put right.`}</p>}
        {refused > 0 && (
          <p>
            {plural(
              { count: refused },
              {
                one: `${platformName} refused the grade of # student. The list of students says why.`,
                other: `${platformName} refused the grade of # students. The list of students says why.`,
              },
            )}
          </p>
        )}
      </div>
    </Notice>
  );
}

import { t } from "@lingui/core/macro";
import type { Checked } from "../kind.ts";
import { each } from "./lists.ts";
import { Remark, Verdict } from "./Verdict.tsx";

export const isLocked = (checked: Checked | undefined) => checked?.locked ?? checked?.right === true;

/** What a check has said of one field, beside it. `lead` says which of several that is. */
export function CheckedNote({ checked, lead }: { checked: Checked | undefined; lead?: string }) {
  const { right, feedback = [] } = checked ?? {};
  if (right === undefined && feedback.length === 0) return null;
  return (
    <div className="stack tight">
      {right === undefined ? (
        lead && <p className="caption">{lead}</p>
      ) : (
        <Verdict part={{ right }}>{[lead, right ? t`Right` : t`Not right`].filter(Boolean).join(" ")}</Verdict>
      )}
      {each(feedback, (text) => (
        <Remark>{text}</Remark>
      ))}
    </div>
  );
}

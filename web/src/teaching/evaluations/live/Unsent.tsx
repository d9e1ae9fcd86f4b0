import { Trans } from "@lingui/react/macro";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { listed } from "../../exam/words.ts";
import type { LiveStudent } from "./live.ts";

/** Names those whose attempts have ended while answers may still be in their browsers. */
export function Unsent({ students }: { students: LiveStudent[] }) {
  const names = (hasUnsent: boolean | null) =>
    listed(students.filter(({ attempt }) => attempt?.hasUnsent === hasUnsent).map(({ name }) => name));
  const [certain, possible] = [names(true), names(null)];
  if (!certain && !possible) return null;
  return (
    <Notice tone="warning">
      {certain && (
        <p>
          <Trans>Answers are waiting in the browser of {{ names: certain }}.</Trans>
        </p>
      )}
      {possible && (
        <p>
          <Trans>
            Answers may still be on their way from {{ names: possible }}: no page has been heard from since the end.
          </Trans>
        </p>
      )}
    </Notice>
  );
}

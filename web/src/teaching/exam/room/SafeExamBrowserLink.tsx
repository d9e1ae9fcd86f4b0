import { t } from "@lingui/core/macro";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import type { Lobby } from "../exam.ts";

/** Nothing shows if it is not needed, or if this is it. */
export function SafeExamBrowserLink({ lobby: { room } }: { lobby: Lobby }) {
  return (
    room.safeExamBrowserUrl && (
      <LinkButton variant="primary" href={room.safeExamBrowserUrl} leavesApp>
        {t`Open in Safe Exam Browser`}
      </LinkButton>
    )
  );
}

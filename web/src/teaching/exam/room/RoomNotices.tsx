import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Notice } from "../../../platform/ui/Notice.tsx";
import type { Lobby } from "../exam.ts";
import { standing } from "../standing.ts";

/** What the room asks of a student and records of them, told before they start and before it opens. */
export function RoomNotices({ lobby }: { lobby: Lobby }) {
  const { onWrongNetwork, safeExamBrowserUrl, watchesLeaving } = lobby.room;
  if (standing(lobby).group === "past") return null;
  return (
    <>
      {watchesLeaving && (
        <Notice>
          {t`Your teacher sees when you leave the page, and for how long: if you go to another tab or program, or close it. They do not see what you do there, and it takes no points off by itself.`}
        </Notice>
      )}
      {lobby.openAttemptId && lobby.isElsewhere && (
        <Notice>
          {t`It is open on another device. If you continue here, it closes there, and your teacher can see that it moved.`}
        </Notice>
      )}
      {onWrongNetwork && (
        <Notice tone="warning">
          {t`It can be taken only from certain networks, and you are not on one of them. Join the room’s network, and turn off mobile data and any VPN.`}
        </Notice>
      )}
      {safeExamBrowserUrl && (
        <Notice tone="accent">
          <Trans>
            It can be taken only in Safe Exam Browser, where you will sign in again. If you do not have that yet,{" "}
            <a href="https://safeexambrowser.org/download_en.html" target="_blank" rel="noreferrer">
              install it
            </a>{" "}
            first.
          </Trans>
        </Notice>
      )}
    </>
  );
}

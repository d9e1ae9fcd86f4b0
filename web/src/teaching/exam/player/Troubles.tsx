import { t } from "@lingui/core/macro";
import { Button } from "../../../platform/ui/Button.tsx";
import type { Tone } from "../../../platform/ui/Icon.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { NoticeFoot } from "../../../platform/ui/NoticeFoot.tsx";
import { type Answers, isUnsent } from "../answers/Outbox.ts";
import { areKept, type Known, standingsIn } from "../files/standing.ts";
import type { Row } from "./rows.ts";

interface Standing {
  rows: Row[];
  answers: Answers;
  files: Known;
  isTimeUp: boolean;
  isPaused: boolean;
  /** The attempt could not be read. */
  isAway: boolean;
  isOnWrongNetwork: boolean;
}

const isHeld = ({ rows, answers }: Standing) => answers.isHeld && rows.some(({ slot }) => isUnsent(slot));
const holdsFiles = ({ rows, files }: Standing) =>
  rows.some(({ payload }) => standingsIn(files, payload).includes("held"));

function troubleOf({ position, payload, slot: { refusal, setAside } }: Row, files: Known) {
  const standings = standingsIn(files, payload);
  const told = (tone: Tone, words: string) => [{ position, tone, words }];
  if (refusal)
    return told(
      "danger",
      t`Question ${{ number: position }} could not be saved. ${{ reason: refusal }} Change it, and it will be sent again.`,
    );
  if (setAside.length > 0) {
    return told(
      "warning",
      t`Question ${{ number: position }} was also answered in another tab or browser. Your other answer is shown below it.`,
    );
  }
  if (standings.includes("refused"))
    return told("danger", t`A file of question ${{ number: position }} cannot be sent. Remove it, and add another.`);
  if (standings.includes("missing"))
    return told(
      "warning",
      t`A file of question ${{ number: position }} was added in another browser, which has not sent it.`,
    );
  return [];
}

const troubled = ({ rows, files, isPaused }: Standing) =>
  isPaused ? [] : rows.flatMap((row) => troubleOf(row, files));

/** The most pressing of the troubles, in one line of a phone, where the foot of the page may be out of sight. */
export function gistOf(standing: Standing): string | undefined {
  const [first] = troubled(standing);
  if (standing.isPaused) return undefined;
  if (standing.isTimeUp) return t`Your time has run out.`;
  if (standing.isOnWrongNetwork) return t`Wrong network, so saving waits. See below.`;
  if (isHeld(standing)) return t`Trying again to save. Go on answering.`;
  if (holdsFiles(standing)) return t`Trying again to send a file. Go on answering.`;
  if (standing.isAway) return t`No connection. Go on answering.`;
  return first && t`Question ${{ number: first.position }} needs a look. See below.`;
}

function whyHeld(standing: Standing): string {
  const { isPaused, isTimeUp, isOnWrongNetwork } = standing;
  if (isOnWrongNetwork) {
    return t`Nothing can be saved from this network. Join the room’s network before your time is up, and turn off mobile data and any VPN. What is unsaved is sent then.`;
  }
  if (isPaused && !isHeld(standing))
    return t`The server cannot be reached, so this page cannot tell when the pause ends.`;
  if (isPaused) return t`Some answers are not saved yet. They wait for the end of the pause, and are sent then.`;
  if (isTimeUp) return t`Some answers are not saved yet, and are being sent again.`;
  return t`The server cannot be reached. Go on answering: what is unsaved is sent again until it arrives.`;
}

interface TroublesProps extends Standing {
  /** The position of the question in view. */
  current?: number;
  onJump(position: number): void;
}

export function Troubles({ current, onJump, ...standing }: TroublesProps) {
  return (
    <NoticeFoot>
      {standing.isTimeUp && <Notice tone="accent">{t`Time is up. Your answers are being handed in.`}</Notice>}
      {(isHeld(standing) || standing.isAway || standing.isOnWrongNetwork) && (
        <Notice tone="warning">
          {whyHeld(standing)}{" "}
          {standing.answers.isKept
            ? t`Your answers are kept in this browser.`
            : t`This browser cannot keep your answers, so leave this page open until they are saved.`}
        </Notice>
      )}
      {holdsFiles(standing) && (
        <Notice tone="warning">
          {t`A file has not reached the server yet, and is sent again until it does.`}{" "}
          {areKept(standing.files)
            ? t`It is kept in this browser.`
            : t`This browser cannot keep it, so leave this page open.`}
        </Notice>
      )}
      {troubled(standing).map(({ position, tone, words }) => (
        <Notice key={position} tone={tone}>
          <div className="heading-row">
            <p>{words}</p>
            {position !== current && (
              <Button small onClick={() => onJump(position)}>
                {t`Go to question ${{ number: position }}`}
              </Button>
            )}
          </div>
        </Notice>
      ))}
    </NoticeFoot>
  );
}

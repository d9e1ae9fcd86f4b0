import { t } from "@lingui/core/macro";
import type { BodyOf } from "../../../platform/api/client.ts";
import { type KeyList, KeysHelp } from "../../../platform/keys/KeysHelp.tsx";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { FullScreenButton, switchFullScreen } from "../../../platform/ui/FullScreenButton.tsx";
import { type Poll, useAskAgain } from "../polls.ts";

export type PollChanges = BodyOf<"/app/api/polls/{id}", "patch">;

const KEYS: KeyList = [
  [["O"], t`Open or close the voting`],
  [["V"], t`Show or hide the votes`],
  [["A"], t`Show or hide the answer. Showing it closes the voting`],
  [["F"], t`Full screen`],
];

export function Controls({ poll, onChange }: { poll: Poll; onChange(changes: PollChanges): void }) {
  const { state, showTally, showKey } = poll;
  const again = useAskAgain();
  const switchVoting = () => onChange({ open: state !== "open" });
  const switchTally = () => onChange({ showTally: !showTally });
  const switchKey = () => onChange({ showKey: !showKey });
  const hasBegun = state !== "draft";
  useKeys({
    o: switchVoting,
    v: switchTally,
    a: hasBegun && switchKey,
    f: document.fullscreenEnabled && switchFullScreen,
  });

  return (
    <div className="cluster">
      <KeysHelp keys={KEYS} />
      <FullScreenButton aria-keyshortcuts="F" />
      {state === "closed" && (
        <Button variant="quiet" small busy={again.isPending} onClick={() => again.mutate(poll)}>
          {t`Ask again`}
        </Button>
      )}
      <Button aria-keyshortcuts="V" onClick={switchTally}>
        {showTally ? t`Hide the votes` : t`Show the votes`}
      </Button>
      {hasBegun && (
        <Button
          variant={state === "closed" && !showKey ? "primary" : "secondary"}
          aria-keyshortcuts="A"
          onClick={switchKey}
        >
          {showKey ? t`Hide the answer` : t`Show the answer`}
        </Button>
      )}
      <Button variant={state === "closed" ? "secondary" : "primary"} aria-keyshortcuts="O" onClick={switchVoting}>
        {{ draft: t`Open the voting`, open: t`Close the voting`, closed: t`Open it again` }[state]}
      </Button>
    </div>
  );
}

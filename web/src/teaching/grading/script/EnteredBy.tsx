import { Trans } from "@lingui/react/macro";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { listed } from "../../exam/words.ts";

/** Says so if an attempt was sat on paper. */
export function EnteredBy({ names }: { names: string[] }) {
  if (names.length === 0) return null;
  return (
    <Notice>
      <Trans>
        This was entered from paper by {{ names: listed(names) }}. Where only points were entered, the answer is on the
        paper alone.
      </Trans>
    </Notice>
  );
}

import { plural, t } from "@lingui/core/macro";
import { type RefObject, useState } from "react";
import { blankParts, gradedByHand, isBlank } from "../../../bank/questions/answers.ts";
import type { Answer } from "../../../bank/questions/kind.ts";
import { askAboutNumber } from "../../../bank/questions/shared/Reading.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { andList } from "../../../platform/language/format.ts";

function aboutBlank(labels: string[]): string {
  const parts = andList(labels);
  return plural(
    { count: labels.length },
    {
      one: `Part ${parts} has no answer. Check again to leave it out.`,
      other: `Parts ${parts} have no answer. Check again to leave them out.`,
    },
  );
}

/** One Enter too many must not give a question away, so the first leads to a part that has no answer yet. */
export function useReadiness(shown: Schemas["View"], answer: Answer | null, body: RefObject<HTMLElement | null>) {
  const [warned, setWarned] = useState<string>();
  const blank = blankParts(shown, answer);
  const isEmpty = isBlank(answer);
  const lack = isEmpty ? "everything" : blank.join();

  function isReady(): boolean {
    if (gradedByHand(shown) === "all") return true;
    if (askAboutNumber(body.current)) return false;
    if (!lack || (lack === warned && !isEmpty)) return true;
    setWarned(lack);
    body.current
      ?.querySelector<HTMLElement>(
        `[data-part="${blank[0]}"] :is(:is(input, select, textarea, button):enabled, .code-box)`,
      )
      ?.focus();
    return false;
  }
  if (lack !== warned) return { isReady, warning: undefined };
  return { isReady, warning: isEmpty ? t`Give an answer first.` : aboutBlank(blank) };
}

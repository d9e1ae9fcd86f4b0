import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Desk } from "./Desk.tsx";
import type { Setting } from "./useDesk.ts";
import { usePile } from "./usePile.ts";
import "../grading.css";

interface PileProps extends Setting {
  number: number;
  /** The address of the list of questions. */
  allQuestions: string;
  /** Beside the heading. */
  tools?: ReactNode;
  /** Where to go once nothing is left here. */
  onward: ReactNode;
}

/** One question's answers, one at a time. Graders, assistants and owners all mark here. */
export function Pile({ number, allQuestions, tools, onward, ...setting }: PileProps) {
  const query = usePile(setting.question);
  return (
    <div className="stack">
      <div className="heading-row">
        <h2>
          <Trans>Question {number}</Trans>
        </h2>
        <div className="cluster">
          {tools}
          <LinkButton small href={allQuestions}>
            {t`All questions`}
          </LinkButton>
        </div>
      </div>
      <Loaded query={query}>{(pile) => <Desk {...{ setting, pile, onward }} reload={query.refetch} />}</Loaded>
    </div>
  );
}

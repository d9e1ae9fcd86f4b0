import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Snapshot } from "../../../bank/editor/Snapshot.tsx";
import { writingOf } from "../../../bank/editor/work.ts";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { askedQuery } from "../evaluations.ts";

interface CorrectedPreviewProps {
  evaluationId: number;
  copyId: number;
  poolId: number;
}

/** A question as this evaluation grades it, which is not as its quiz has it. */
export function CorrectedPreview({ evaluationId, copyId, poolId }: CorrectedPreviewProps) {
  const query = useQuery(askedQuery(evaluationId, copyId));
  const content = query.data?.content;
  const writing = useMemo(() => content && writingOf(content), [content]);
  return (
    <Loaded query={query}>
      {() => (
        <div className="question-preview stack">
          {writing && <Snapshot writing={writing} poolId={poolId} />}
          <p className="muted small">
            {t`This is the corrected question, by which it grades. The one in the quiz differs.`}
          </p>
        </div>
      )}
    </Loaded>
  );
}

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { addressOf, versionsQuery } from "../../../bank/editor/calls.ts";
import { VersionContent } from "../../../bank/editor/History.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import "../../../bank/editor/editor.css";
import "./picker.css";

/** One version of a question, with its key. */
export function QuestionPreview({ poolId, id, version }: { poolId: number; id: number; version: number }) {
  return (
    <Loaded query={useQuery(versionsQuery({ poolId, id }))}>
      {(versions) => {
        const found = versions.find(({ number }) => number === version);
        return (
          <div className="question-preview stack">
            {found && <VersionContent version={found} poolId={poolId} />}
            <p className="muted small">
              {t`Version ${version} of ${{ total: versions.length }}.`}{" "}
              <a href={addressOf({ poolId, id })} target="_blank" rel="noreferrer">{t`Open it in its quiz`}</a>
            </p>
          </div>
        );
      }}
    </Loaded>
  );
}

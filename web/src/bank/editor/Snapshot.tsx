import { t } from "@lingui/core/macro";
import { Tabs } from "../../platform/ui/Tabs.tsx";
import { Preview, usePreview } from "./Preview.tsx";
import { ReadOnlyWriting } from "./WritingFields.tsx";
import type { Writing } from "./work.ts";

interface SnapshotProps {
  writing: Writing;
  poolId: number;
}

/** A version of the question other than the one in the fields. */
export function Snapshot({ writing, poolId }: SnapshotProps) {
  const tabs = [
    { title: t`As written`, content: <ReadOnlyWriting writing={writing} /> },
    { title: t`As learners see it`, content: <Tried writing={writing} poolId={poolId} /> },
  ];
  return <Tabs label={t`Ways to see it`} tabs={tabs} />;
}

function Tried({ writing, poolId }: SnapshotProps) {
  return (
    <div className="stack">
      <Preview preview={usePreview(writing)} poolId={poolId} />
    </div>
  );
}

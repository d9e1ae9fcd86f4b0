import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useParams } from "wouter";
import { hasStatus } from "../../../platform/api/client.ts";
import { KeySetting } from "../../../platform/keys/KeySetting.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { NotFoundPage } from "../../../platform/ui/NotFoundPage.tsx";
import { Player } from "./Player.tsx";
import { Results } from "./Results.tsx";
import { type Run, ranOutOfTime, runQuery } from "./run.ts";
import "./run.css";

export default function RunPage() {
  const run = useQuery(runQuery(Number(useParams().id)));
  if (hasStatus(run.error, 404) || hasStatus(run.error, 422)) return <NotFoundPage />;
  return (
    <KeySetting>
      <Loaded query={run}>{(run) => <PlayerOrResults run={run} />}</Loaded>
    </KeySetting>
  );
}

function PlayerOrResults({ run }: { run: Run }) {
  // The last answer finishes a run, but the learner has yet to read its feedback.
  const [isReading, setReading] = useState(!run.finishedAt && run.feedback === "each");
  const [total] = useState(run.total);
  const wasCutShort = ranOutOfTime(run) || run.total !== total;
  if (run.finishedAt && (!isReading || wasCutShort)) return <Results run={run} />;
  return <Player run={run} onDone={() => setReading(false)} />;
}

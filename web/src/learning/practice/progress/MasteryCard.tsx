import type { Schemas } from "../../../platform/api/client.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { count } from "../../../platform/text/count.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { type Progress, useStart } from "../practice.ts";

const RUN_LENGTH = 20;

export function MasteryCard({ progress }: { progress: Progress }) {
  const { poolId, categories } = progress;
  return (
    <Card
      title="What you know"
      description="Of the questions that you have seen, the share that you would recall a week from now."
    >
      <ShowMore items={categories} first={12}>
        {(shown) => (
          <ul className="list">
            <MasteryRow poolId={poolId} mastery={progress} />
            {shown.map((category) => (
              <MasteryRow key={category.path} poolId={poolId} category={category.path} mastery={category} />
            ))}
          </ul>
        )}
      </ShowMore>
    </Card>
  );
}

interface MasteryRowProps {
  poolId: number;
  category?: string;
  mastery: Omit<Schemas["CategoryMastery"], "path">;
}

function MasteryRow({ poolId, category, mastery: { questions, seen, mistakes, known } }: MasteryRowProps) {
  const start = useStart();
  const name = category ?? "The whole quiz";
  return (
    <li className="mastery">
      <div>
        <p className="row-title">{name}</p>
        <p className="muted small">
          Seen {seen.toLocaleString("en")} of {questions.toLocaleString("en")}
          {mistakes > 0 && ` · ${count(mistakes, "mistake")}`}
        </p>
      </div>
      <div className="mastery-share small">
        <Bar share={known / 100} />
        <span>{seen > 0 ? `${known}%` : "–"}</span>
      </div>
      <Button
        variant="quiet"
        small
        aria-label={`Practise ${name}`}
        busy={start.isPending}
        onClick={() => start.mutate({ poolId, category, count: RUN_LENGTH })}
      >
        Practise
      </Button>
    </li>
  );
}

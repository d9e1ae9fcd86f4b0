import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { number, percent } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { type Progress, useStart } from "../practice.ts";

const RUN_LENGTH = 20;

export function MasteryCard({ progress }: { progress: Progress }) {
  const { poolId, categories } = progress;
  return (
    <Card
      title={t`What you know`}
      description={t`Of the questions that you have seen, the share that you would recall a week from now.`}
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
  const name = category ?? t`The whole quiz`;
  return (
    <li className="mastery">
      <div>
        <p className="row-title">
          <bdi>{name}</bdi>
        </p>
        <p className="muted small">
          {t`Seen ${{ seen: number(seen) }} of ${{ total: number(questions) }}`}
          {mistakes > 0 && ` · ${plural({ count: mistakes }, { one: "# mistake", other: "# mistakes" })}`}
        </p>
      </div>
      <div className="mastery-share small">
        <Bar share={known / 100} />
        <span>{seen > 0 ? percent(known) : "–"}</span>
      </div>
      <Button
        variant="quiet"
        small
        aria-label={category === undefined ? t`Practise the whole quiz` : t`Practise ${name}`}
        busy={start.isPending}
        onClick={() => start.mutate({ poolId, category, count: RUN_LENGTH })}
      >
        {t`Practise`}
      </Button>
    </li>
  );
}

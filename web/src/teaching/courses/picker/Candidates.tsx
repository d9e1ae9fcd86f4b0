import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Filter, matchingIds } from "../../../bank/pools/questions/filter.ts";
import { PAGE_SIZE, pageQuery, type Question } from "../../../bank/pools/questions/pages.ts";
import { QUESTION_TYPES } from "../../../bank/questions/registry.ts";
import { Excerpt, titleOf } from "../../../platform/text/Excerpt.tsx";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { QuestionPreview } from "./QuestionPreview.tsx";

export interface Picking {
  picked: ReadonlySet<number>;
  taken: ReadonlySet<number>;
  pick(ids: number[], isPicked: boolean): void;
}

interface CandidatesProps {
  poolId: number;
  filter: Filter;
  picking: Picking;
}

/** The questions that match, a page at a time. */
export function Candidates({ poolId, filter, picking }: CandidatesProps) {
  const owner = JSON.stringify(filter);
  const [turned, setTurned] = useState({ owner, page: 0 });
  const page = turned.owner === owner ? turned.page : 0;
  // The last matches stay in view until the next have come, so that typing does not flicker.
  const matches = useQuery({ ...pageQuery(poolId, filter, page), placeholderData: (last) => last });
  const total = matches.data?.total ?? 0;
  const pages = Math.ceil(total / PAGE_SIZE);
  const turner = (to: number, label: string) => (
    <Button small repeats="always" busy={to < 0 || to >= pages} onClick={() => setTurned({ owner, page: to })}>
      {label}
    </Button>
  );

  return (
    <div className="stack tight" aria-busy={matches.isPlaceholderData || undefined}>
      <div className="picker-bar cluster">
        <p className="muted small" role="status">
          {pages > 1
            ? t`${plural({ count: total }, { one: "# match", other: "# matches" })}, page ${{ page: page + 1 }} of ${pages}`
            : plural({ count: total }, { one: "# match", other: "# matches" })}
        </p>
        {pages > 1 && turner(page - 1, t`Previous`)}
        {pages > 1 && turner(page + 1, t`Next`)}
        <ActionButton variant="quiet" small action={async () => picking.pick(await matchingIds(poolId, filter), true)}>
          {t`Tick all`}
        </ActionButton>
        <Button variant="quiet" small onClick={() => picking.pick([...picking.picked], false)}>
          {t`Clear ticks`}
        </Button>
      </div>
      <div className="candidates" key={page}>
        <Loaded query={matches}>
          {({ items }) =>
            items.length === 0 ? (
              <EmptyState icon="search" title={t`No question matches`}>
                {t`Only published questions are listed. Try fewer words, or another filter.`}
              </EmptyState>
            ) : (
              <ul className="list">
                {items.map((question) => (
                  <Candidate key={question.id} poolId={poolId} question={question} picking={picking} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </div>
    </div>
  );
}

function Candidate({ poolId, question, picking }: { poolId: number; question: Question; picking: Picking }) {
  const { id, type, category, version } = question;
  const [isShown, setShown] = useState(false);
  const isTaken = picking.taken.has(id);
  return (
    <li className="candidate">
      <Checkbox
        label={<Excerpt of={question} />}
        checked={isTaken || picking.picked.has(id)}
        disabled={isTaken}
        onChange={(isPicked) => picking.pick([id], isPicked)}
      />
      <Button
        variant="quiet"
        small
        aria-label={t`Preview ${{ question: titleOf(question) }}`}
        aria-expanded={isShown}
        onClick={() => setShown(!isShown)}
      >
        {t`Preview`}
      </Button>
      <div className="row-facts muted small">
        {isTaken && <Badge>{t`Added`}</Badge>}
        <span>{QUESTION_TYPES[type].name}</span>
        {category && <span dir="auto">{category}</span>}
      </div>
      {isShown && <QuestionPreview poolId={poolId} id={id} version={version} />}
    </li>
  );
}

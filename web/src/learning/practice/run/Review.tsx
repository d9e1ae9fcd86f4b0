import { t } from "@lingui/core/macro";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { Captioned } from "../../../bank/questions/shared/Verdict.tsx";
import { api, reply } from "../../../platform/api/client.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Afterthoughts } from "./Afterthoughts.tsx";
import { ItemHeading } from "./ItemHeading.tsx";
import { Judged, RatingButtons, ratingQuestion } from "./Judged.tsx";
import { OUTCOMES } from "./outcomes.ts";
import { awaitsRating, type Item, type Run, runKey } from "./run.ts";

const PAGE_SIZE = 50;

/** A finished run's questions, with their answers and keys. */
export function Review({ run, failedOnly: failed }: { run: Run; failedOnly: boolean }) {
  const items = useInfiniteQuery({
    queryKey: runKey(run.id, "review", failed),
    queryFn({ pageParam: after }) {
      const params = { path: { id: run.id }, query: { failed, after, limit: PAGE_SIZE } };
      return reply(api.GET("/app/api/runs/{id}/items", { params }));
    },
    initialPageParam: 0,
    getNextPageParam: (page) => (page.length === PAGE_SIZE ? page.at(-1)?.position : undefined),
    select: ({ pages }) => pages.flat(),
  });
  return (
    <>
      <Loaded query={items}>
        {(items) =>
          items.length > 0 ? (
            items.map((item) => <Reviewed key={item.position} run={run} item={item} />)
          ) : (
            <p className="muted">{failed ? t`No answer was wrong.` : t`Nothing was answered.`}</p>
          )
        }
      </Loaded>
      {items.hasNextPage && (
        <Button busy={items.isFetchingNextPage} onClick={() => items.fetchNextPage()}>
          {items.isFetchNextPageError ? t`The rest did not load. Try again` : t`Show more`}
        </Button>
      )}
    </>
  );
}

function Reviewed({ run, item }: { run: Run; item: Item }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const { state, tone } = OUTCOMES[item.outcome];
  const badge = <Badge tone={tone}>{state}</Badge>;
  return (
    <Card>
      <ItemHeading
        run={run}
        item={item}
        title={t`Question ${{ number: item.position }}`}
        badge={badge}
        headingRef={heading}
      />
      {item.result && <Judged item={item} result={item.result} poolId={run.poolId} />}
      {awaitsRating(item) && (
        <Captioned caption={ratingQuestion(item.shown)}>
          <RatingButtons runId={run.id} position={item.position} onRated={() => heading.current?.focus()} />
        </Captioned>
      )}
      {item.result && <Afterthoughts run={run} item={item} result={item.result} />}
    </Card>
  );
}

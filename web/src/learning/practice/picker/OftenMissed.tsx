import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { poolKey, questionAddress } from "../../../bank/pools/pools.ts";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { inOrder } from "../../../platform/text/markers.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { useStart } from "../practice.ts";

const SHOWN_AT_ONCE = 5;

/** There is no card until some question keeps being missed. */
export function OftenMissed({ poolId }: { poolId: number }) {
  const start = useStart();
  const { data } = useQuery({
    queryKey: poolKey(poolId, "often missed"),
    queryFn: () => reply(api.GET("/app/api/progress/missed", { params: { query: { poolId } } })),
    gcTime: 0,
  });
  if (!data?.total) return null;
  const list = (questions: Schemas["MissedQuestion"][]) => (
    <List>
      {questions.map((question) => (
        <Missed key={question.id} poolId={poolId} question={question} />
      ))}
    </List>
  );
  const others = data.questions.slice(SHOWN_AT_ONCE);
  return (
    <Card
      title={t`Often missed`}
      description={plural(
        { count: data.total },
        {
          one: "You keep missing # question. Three right answers running take one off this list.",
          other: "You keep missing # questions. Three right answers running take one off this list.",
        },
      )}
      action={
        <Button busy={start.isPending} onClick={() => start.mutate({ poolId, oftenMissed: true, repeatMissed: true })}>
          {t`Practise these`}
        </Button>
      }
    >
      {list(data.questions.slice(0, SHOWN_AT_ONCE))}
      {others.length > 0 && (
        <Disclosure summary={plural({ count: others.length }, { one: "The next #", other: "The next #" })}>
          {list(others)}
        </Disclosure>
      )}
    </Card>
  );
}

function Missed({ poolId, question }: { poolId: number; question: Schemas["MissedQuestion"] }) {
  const { id, misses, answers, usual, key, note } = question;
  const title = (
    <Link href={questionAddress(poolId, id)}>
      <Excerpt of={question} />
    </Link>
  );
  return (
    <Row title={title}>
      <div className="stack tight">
        <p>{t`Missed in ${misses} of its last ${answers} answers.`}</p>
        {usual && (
          <p>
            {t`You usually say:`} <Excerpt of={usual} />
          </p>
        )}
        {inOrder(
          key.map((part) => (
            <p key={part.excerpt}>
              {t`The answer:`} <Excerpt of={part} />
            </p>
          )),
        )}
        {note && <p>{t`Your note: ${note}`}</p>}
      </div>
    </Row>
  );
}

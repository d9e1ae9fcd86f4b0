import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Link } from "wouter";
import { api, byId, reply } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Excerpt } from "../../platform/text/Excerpt.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { NewPollDialog } from "./NewPollDialog.tsx";
import { POLL_STATES, POLLS_KEY, type PollSummary, pollAddress, useAskAgain } from "./polls.ts";
import { countVotes } from "./votes.ts";

export default function PollsPage() {
  const polls = useQuery({ queryKey: POLLS_KEY, queryFn: () => reply(api.GET("/app/api/polls")) });
  const [isCreating, setCreating] = useState(false);
  const [doomed, setDoomed] = useState<PollSummary>();
  const newButton = useRef<HTMLButtonElement>(null);

  async function remove(id: number) {
    await reply(api.DELETE("/app/api/polls/{id}", byId(id)));
    await refresh(POLLS_KEY);
    flushSync(() => setDoomed(undefined));
    newButton.current?.focus();
    toast(t`The poll is deleted.`);
  }
  const action = (
    <Button ref={newButton} variant="primary" icon="plus" onClick={() => setCreating(true)}>
      {t`New poll`}
    </Button>
  );
  return (
    <Page title={t`Polls`} action={action}>
      <Card>
        <Loaded query={polls}>
          {(polls) =>
            polls.length === 0 ? (
              <EmptyState icon="bolt" title={t`No polls yet`}>
                {t`Put one question on the projector. The room votes from its phones, with no account.`}
              </EmptyState>
            ) : (
              <ShowMore items={polls} first={20}>
                {(shown) => (
                  <List>
                    {shown.map((poll) => (
                      <PollRow key={poll.id} poll={poll} onDelete={() => setDoomed(poll)} />
                    ))}
                  </List>
                )}
              </ShowMore>
            )
          }
        </Loaded>
      </Card>
      {isCreating && <NewPollDialog onClose={() => setCreating(false)} />}
      {doomed && (
        <FormDialog
          title={t`Delete the poll ${{ code: doomed.code }}?`}
          action={t`Delete`}
          danger
          onSubmit={() => remove(doomed.id)}
          onClose={() => setDoomed(undefined)}
        >
          <p>
            {plural(
              { count: doomed.votes },
              {
                one: "Its code and its # vote go for good. The question stays in its quiz.",
                other: "Its code and its # votes go for good. The question stays in its quiz.",
              },
            )}
          </p>
        </FormDialog>
      )}
    </Page>
  );
}

function PollRow({ poll, onDelete }: { poll: PollSummary; onDelete(): void }) {
  const again = useAskAgain();
  const { name, tone } = POLL_STATES[poll.state];
  const which = <span className="visually-hidden"> {poll.code}</span>;
  const actions = (
    <>
      {poll.state === "closed" && (
        <Button small busy={again.isPending} onClick={() => again.mutate(poll)}>
          {t`Ask again`}
          {which}
        </Button>
      )}
      <Button variant="danger" small onClick={onDelete}>
        {t`Delete`}
        {which}
      </Button>
    </>
  );
  return (
    <Row
      title={
        <Link href={pollAddress(poll.id)}>
          <Excerpt of={poll} />
        </Link>
      }
      badges={<Badge tone={tone}>{name}</Badge>}
      actions={actions}
    >
      <span>{poll.code}</span>
      <span>{countVotes(poll.votes)}</span>
      {poll.classroomName && <span dir="auto">{poll.classroomName}</span>}
      <Time at={poll.createdAt} />
    </Row>
  );
}

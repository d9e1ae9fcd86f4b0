import { t } from "@lingui/core/macro";
import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useParams } from "wouter";
import { LocalAddressNotice } from "../../../identity/account/LocalAddressNotice.tsx";
import { api, byId, hasStatus, reply } from "../../../platform/api/client.ts";
import { queryClient } from "../../../platform/api/queries.ts";
import { useEvents } from "../../../platform/api/useEvents.ts";
import { KeySetting } from "../../../platform/keys/KeySetting.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { NotFoundPage } from "../../../platform/ui/NotFoundPage.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { QrCode } from "../../../platform/ui/QrCode.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { Outcome } from "../Outcome.tsx";
import { POLL_STATES, type Poll } from "../polls.ts";
import { countVotes } from "../votes.ts";
import { Controls, type PollChanges } from "./Controls.tsx";
import { useFitToScreen } from "./useFitToScreen.ts";
import "./projector.css";

const pollQuery = (id: number) =>
  queryOptions({
    queryKey: ["poll", id],
    queryFn: () => reply(api.GET("/app/api/polls/{id}", byId(id))),
    // Its events keep it fresh while it is on the screen.
    staleTime: Infinity,
    gcTime: 0,
  });

export default function ProjectorPage() {
  const id = Number(useParams().id);
  const { queryKey } = pollQuery(id);
  const poll = useQuery(pollQuery(id));
  const isMissing = hasStatus(poll.error, 404) || hasStatus(poll.error, 422);
  const events = poll.data && !isMissing ? `/app/api/polls/${id}/events` : undefined;
  useEvents<Poll>(events, (poll) => queryClient.setQueryData(queryKey, poll), poll.refetch);

  const { mutate: change } = useMutation({
    mutationFn: (body: PollChanges) => reply(api.PATCH("/app/api/polls/{id}", { ...byId(id), body })),
    scope: { id: `poll-${id}` },
    // An event with later votes may have overtaken this reply.
    onSuccess: ({ state, showTally, showKey }) =>
      queryClient.setQueryData(queryKey, (poll) => poll && { ...poll, state, showTally, showKey }),
    onError: toastFailure,
  });
  if (isMissing) return <NotFoundPage />;
  return <Loaded query={poll}>{(poll) => <Projector poll={poll} onChange={change} />}</Loaded>;
}

function Projector({ poll, onChange }: { poll: Poll; onChange(changes: PollChanges): void }) {
  const question = useFitToScreen();
  const controls = (
    <KeySetting>
      <Controls poll={poll} onChange={onChange} />
    </KeySetting>
  );
  return (
    <div className="projector">
      <Page title={t`Poll`} action={controls}>
        <div className="projector-columns">
          <Card>
            <div ref={question} className="poll-question">
              <Outcome
                question={poll.question}
                images={`/app/api/polls/${poll.id}/images`}
                tally={poll.showTally ? poll.tally : null}
                answerKey={poll.showKey ? poll.key : null}
              />
            </div>
          </Card>
          <Invitation poll={poll} />
        </div>
      </Page>
    </div>
  );
}

function Invitation({ poll: { code, voteUrl, state, votes, classroomName } }: { poll: Poll }) {
  return (
    <Card>
      <div className="poll-invitation">
        <LocalAddressNotice />
        <QrCode text={voteUrl} label={t`QR code of ${{ address: voteUrl }}`} />
        <p className="muted">{`${new URL(voteUrl).host}/vote`}</p>
        <p className="poll-code">{code}</p>
        {classroomName && <p className="muted">{t`For ${classroomName}`}</p>}
        <p className="poll-votes" role="status">
          {POLL_STATES[state].name}
          {state !== "draft" && ` · ${countVotes(votes)}`}
        </p>
      </div>
    </Card>
  );
}

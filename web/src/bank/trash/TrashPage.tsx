import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useMe } from "../../identity/account/session.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { Excerpt, titleOf } from "../../platform/text/Excerpt.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { POOLS_KEY, refreshPools } from "../pools/pools.ts";
import { restore } from "../pools/restore.ts";

export default function TrashPage() {
  const mayPurge = useMe().credential === "browser";
  const trash = useQuery({ queryKey: [...POOLS_KEY, "trash"], queryFn: () => reply(api.GET("/app/api/trash")) });
  const heading = useRef<HTMLHeadingElement>(null);
  const [isAsking, setAsking] = useState(false);

  /** The button that did it is gone, so the focus needs a new place. */
  async function finish(message: string) {
    await refreshPools();
    flushSync(() => setAsking(false));
    heading.current?.focus();
    toast(message);
  }

  const purgeButton = (
    <Button variant="danger" onClick={() => setAsking(true)}>
      {t`Empty the trash`}
    </Button>
  );
  return (
    <Page title={t`Trash`} lead={t`What you, a colleague or an assistant deleted can be brought back for 30 days.`}>
      <Card
        title={t`Recently deleted`}
        headingRef={heading}
        action={mayPurge && trash.data?.some(({ ownerName }) => !ownerName) && purgeButton}
      >
        <Loaded query={trash}>
          {(entries) =>
            entries.length === 0 ? (
              <EmptyState icon="trash" title={t`The trash is empty`}>
                {t`Deleted quizzes, questions, categories and drafts wait here.`}
              </EmptyState>
            ) : (
              <ShowMore items={entries} first={50}>
                {(shown) => (
                  <List>
                    {shown.map((entry) => (
                      <Entry key={entry.id} entry={entry} onRestored={finish} />
                    ))}
                  </List>
                )}
              </ShowMore>
            )
          }
        </Loaded>
      </Card>
      {isAsking && <PurgeDialog onPurged={finish} onClose={() => setAsking(false)} />}
    </Page>
  );
}

const KIND_NAMES = { quiz: t`Quiz`, category: t`Category`, draft: t`Draft` };

function WhatItWas({ entry: { kind, questionCount: count, quiz } }: { entry: Schemas["TrashEntry"] }) {
  switch (kind) {
    case "quiz":
      return (
        <Trans>
          <Plural value={count} one="# question" other="# questions" /> in <code>{quiz}</code>
        </Trans>
      );
    case "questions":
      return (
        <Trans>
          <Plural value={count} one="# question" other="# questions" /> from <code>{quiz}</code>
        </Trans>
      );
    case "category":
      return (
        <Trans>
          Held <Plural value={count} one="# question" other="# questions" /> of <code>{quiz}</code>
        </Trans>
      );
    case "draft":
      return (
        <Trans>
          From <code>{quiz}</code>
        </Trans>
      );
  }
}

function Entry({ entry, onRestored }: { entry: Schemas["TrashEntry"]; onRestored(message: string): unknown }) {
  const restoring = useMutation({ mutationFn: () => restore(entry.id), onSuccess: onRestored, onError: toastFailure });
  const { kind, label, labelFormat } = entry;
  const excerpt = { excerpt: label, format: labelFormat ?? "plain" };
  const isName = kind === "quiz" || kind === "category";
  const title = isName ? label : titleOf(excerpt);
  const others = entry.questionCount - 1;
  return (
    <Row
      title={isName ? label : <Excerpt of={excerpt} />}
      badges={
        kind === "questions" ? (
          others > 0 && <Badge>{plural({ count: others }, { one: "and # other", other: "and # others" })}</Badge>
        ) : (
          <Badge tone="accent">{KIND_NAMES[kind]}</Badge>
        )
      }
      actions={
        <Button
          small
          aria-label={t`Restore ${{ name: title }}`}
          busy={restoring.isPending}
          onClick={() => restoring.mutate()}
        >
          {t`Restore`}
        </Button>
      }
    >
      <span>
        <WhatItWas entry={entry} />
      </span>
      {entry.ownerName && (
        <span>
          <Trans>Shared by {{ ownerName: entry.ownerName }}</Trans>
        </span>
      )}
      <span>
        {entry.deletedBy ? (
          <Trans>
            Deleted <Time at={entry.deletedAt} /> by {{ name: entry.deletedBy }}
          </Trans>
        ) : (
          <Trans>
            Deleted <Time at={entry.deletedAt} />
          </Trans>
        )}
      </span>
      <span>
        <Trans>
          Goes for good <Time at={entry.expiresAt} />
        </Trans>
      </span>
    </Row>
  );
}

/** It asks first because this is the one deletion that cannot be undone. */
function PurgeDialog({ onPurged, onClose }: { onPurged(message: string): unknown; onClose(): void }) {
  async function purge() {
    const { purged } = await reply(api.DELETE("/app/api/trash"));
    await onPurged(
      plural({ count: purged }, { one: "Deleted # entry for good.", other: "Deleted # entries for good." }),
    );
  }
  return (
    <Dialog title={t`Empty the trash?`} onClose={onClose}>
      <Form onSubmit={purge}>
        <p>
          {t`What you or anyone else deleted from your own quizzes is gone for good, with its versions and scores. What was deleted from other people’s quizzes stays.`}
        </p>
        <DialogActions>
          <Button onClick={onClose}>{t`Keep it`}</Button>
          <SubmitButton variant="danger">{t`Delete for good`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

import { plural, t } from "@lingui/core/macro";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { refreshPools } from "../../../bank/pools/pools.ts";
import { api, reply } from "../../../platform/api/client.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import type { Progress } from "../practice.ts";

const MARKS = [
  {
    mark: "important",
    title: t`Starred`,
    action: t`Unstar all`,
    question: t`Unstar all?`,
    done: (count: number) =>
      plural(count, { one: "# question is no longer starred.", other: "# questions are no longer starred." }),
  },
  {
    mark: "disabled",
    title: t`Hidden by “Never show again”`,
    action: t`Show all again`,
    question: t`Show all again?`,
    done: (count: number) =>
      plural(count, { one: "# question is shown again.", other: "# questions are shown again." }),
  },
] as const;

type Entry = (typeof MARKS)[number];

export function MarksCard({ progress }: { progress: Progress }) {
  const [asked, ask] = useState<Entry>();
  const heading = useRef<HTMLHeadingElement>(null);

  async function clear({ mark, done }: Entry) {
    const path = { id: progress.poolId, mark };
    const cleared = await reply(api.DELETE("/app/api/pools/{id}/marks/{mark}", { params: { path } }));
    await refreshPools();
    flushSync(() => ask(undefined));
    heading.current?.focus();
    toast(done(cleared.count));
  }
  return (
    <Card title={t`Your marks`} description={t`Set them on a question while you practise.`} headingRef={heading}>
      <List>
        {MARKS.map((entry) => (
          <Row
            key={entry.mark}
            title={entry.title}
            actions={
              progress[entry.mark] > 0 && (
                <Button small onClick={() => ask(entry)}>
                  {entry.action}
                </Button>
              )
            }
          >
            {plural({ count: progress[entry.mark] }, { one: "# question", other: "# questions" })}
          </Row>
        ))}
      </List>
      {asked && (
        <Dialog title={asked.question} onClose={() => ask(undefined)}>
          <Form onSubmit={() => clear(asked)}>
            <p>{t`This takes the mark off every question of the quiz. Which ones had it is not kept.`}</p>
            <DialogActions>
              <Button onClick={() => ask(undefined)}>{t`Cancel`}</Button>
              <SubmitButton>{asked.action}</SubmitButton>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}

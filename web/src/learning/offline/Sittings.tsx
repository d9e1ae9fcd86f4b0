import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { refreshDevice } from "../../platform/device/ownership.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { runAddress } from "../practice/practice.ts";
import { inOneLine, rightOf, ungradedCount } from "../practice/tally.ts";
import { whyRefused } from "./device/refusals.ts";
import { leftOutWords } from "./device/send.ts";
import { database, type Receipt } from "./device/store.ts";
import { type Sitting, tally } from "./sitting/sitting.ts";

export function Unsent({ sittings }: { sittings: Sitting[] }) {
  const unsent = sittings.filter(({ turns }) => turns.length > 0);
  if (unsent.length === 0) return null;
  return (
    <Card title={t`Not sent yet`} description={t`The server grades these when they arrive, and its grade counts.`}>
      <List>
        {unsent.map((sitting) => {
          const { answered, right, ungraded } = tally(sitting.turns);
          return (
            <Row key={sitting.key} title={sitting.name} actions={sitting.refusal && <Discard sitting={sitting} />}>
              <span>{inOneLine(rightOf(right, answered), ungraded > 0 && ungradedCount(ungraded))}</span>
              {sitting.refusal && <span>{whyRefused(sitting)}</span>}
            </Row>
          );
        })}
      </List>
    </Card>
  );
}

function Discard({ sitting: { key, name, turns } }: { sitting: Sitting }) {
  const discard = async () => (await database()).delete("sittings", key).then(refreshDevice);
  const dialog = (close: () => void) => (
    <FormDialog title={t`Discard these answers?`} action={t`Discard`} danger onSubmit={discard} onClose={close}>
      <p>
        {plural(
          { count: turns.length },
          {
            one: `You lose # answer in “${name}” for good. If you keep it, it is sent once the server takes it.`,
            other: `You lose # answers in “${name}” for good. If you keep them, they are sent once the server takes them.`,
          },
        )}
      </p>
    </FormDialog>
  );
  return (
    <DialogButton small dialog={dialog}>
      <Trans>
        Discard<span className="visually-hidden"> the answers in {name}</span>
      </Trans>
    </DialogButton>
  );
}

export function Sent({ receipts, isOnline }: { receipts: Receipt[]; isOnline: boolean }) {
  if (receipts.length === 0) return null;
  return (
    <Card title={t`Sent`}>
      <List>
        {receipts.map(({ key, name, run, leftOut }) => (
          <Row
            key={key}
            title={name}
            actions={
              run &&
              isOnline && (
                <LinkButton small href={runAddress(run.id)}>
                  <Trans>
                    See results<span className="visually-hidden"> in {name}</span>
                  </Trans>
                </LinkButton>
              )
            }
          >
            {run && <span>{rightOf(run.right ?? 0, run.total)}</span>}
            {leftOut > 0 && <span>{leftOutWords(leftOut)}</span>}
          </Row>
        ))}
      </List>
    </Card>
  );
}

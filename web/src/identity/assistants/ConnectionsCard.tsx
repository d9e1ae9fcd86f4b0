import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { number } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { AccessBadge } from "../account/access.tsx";
import { ActivityButton, LastUse } from "../audit/Activity.tsx";
import { AUDIENCES } from "./audiences.ts";
import { ConnectDialog } from "./ConnectDialog.tsx";

type Connection = Schemas["Connection"];

const CONNECTIONS_KEY = ["connections"];

export function ConnectionsCard() {
  const connections = useQuery({
    queryKey: CONNECTIONS_KEY,
    queryFn: () => reply(api.GET("/app/api/me/connections", { params: { query: { ended: true } } })),
  });
  const heading = useRef<HTMLHeadingElement>(null);
  const [isConnecting, setConnecting] = useState(false);

  const rows = (connections: Connection[]) => (
    <List>
      {connections.map((connection) => (
        <ConnectionRow key={connection.id} connection={connection} onGone={() => heading.current?.focus()} />
      ))}
    </List>
  );

  return (
    <Card
      title={t`Connected assistants`}
      description={t`The assistants that you let in through the browser.`}
      headingRef={heading}
      action={
        <Button variant="primary" icon="plug" onClick={() => setConnecting(true)}>
          {t`Connect an assistant`}
        </Button>
      }
    >
      <Loaded query={connections}>
        {(connections) => {
          const live = connections.filter(({ endedAt }) => !endedAt);
          const ended = connections.filter(({ endedAt }) => endedAt);
          return (
            <>
              {live.length > 0 ? (
                rows(live)
              ) : (
                <EmptyState icon="plug" title={t`No assistant is connected`}>
                  {t`Claude, ChatGPT, Cursor and others can write quizzes for you, and test you on them.`}
                </EmptyState>
              )}
              {ended.length > 0 && (
                <Disclosure summary={t`Disconnected (${{ count: number(ended.length) }})`}>{rows(ended)}</Disclosure>
              )}
            </>
          );
        }}
      </Loaded>
      {isConnecting && <ConnectDialog onClose={() => setConnecting(false)} />}
    </Card>
  );
}

function ConnectionRow({ connection, onGone }: { connection: Connection; onGone(): void }) {
  const { id, clientName, endedAt } = connection;

  async function disconnect(close: () => void) {
    await reply(api.DELETE("/app/api/me/connections/{id}", byId(id)));
    close();
    toast(t`${clientName} is disconnected.`);
    await refresh(CONNECTIONS_KEY);
    onGone();
  }

  return (
    <Row
      title={clientName}
      badges={
        <>
          <Badge>{AUDIENCES[connection.audience].name}</Badge>
          <AccessBadge scope={connection.scope} />
        </>
      }
      actions={
        <>
          <ActivityButton of="connections" id={id} name={clientName} />
          {!endedAt && (
            <DialogButton
              variant="danger"
              small
              aria-label={t`Disconnect ${clientName}`}
              dialog={(close) => (
                <FormDialog
                  title={t`Disconnect ${clientName}?`}
                  action={t`Disconnect`}
                  danger
                  onSubmit={() => disconnect(close)}
                  onClose={close}
                >
                  <p>{t`It loses its access at once, until you connect it again. You can still see what it did.`}</p>
                </FormDialog>
              )}
            >
              {t`Disconnect`}
            </DialogButton>
          )}
        </>
      }
    >
      <span>{connection.redirectHost}</span>
      <LastUse at={connection.lastUsedAt} />
      <span>
        <Trans>
          Connected <Time at={connection.createdAt} />
        </Trans>
      </span>
      {endedAt && (
        <span>
          <Trans>
            Ended <Time at={endedAt} />
          </Trans>
        </span>
      )}
    </Row>
  );
}

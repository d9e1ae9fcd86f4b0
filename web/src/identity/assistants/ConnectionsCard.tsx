import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { AccessBadge } from "../account/access.tsx";
import { ActivityButton, LastUse } from "../audit/Activity.tsx";
import { AUDIENCES } from "./audiences.ts";
import { ConnectDialog } from "./ConnectDialog.tsx";

const CONNECTIONS_KEY = ["connections"];

export function ConnectionsCard() {
  const connections = useQuery({ queryKey: CONNECTIONS_KEY, queryFn: () => reply(api.GET("/app/api/me/connections")) });
  const heading = useRef<HTMLHeadingElement>(null);
  const [isConnecting, setConnecting] = useState(false);

  return (
    <Card
      title="Connected assistants"
      description="The assistants that you let in through the browser."
      headingRef={heading}
      action={
        <Button variant="primary" icon="plug" onClick={() => setConnecting(true)}>
          Connect an assistant
        </Button>
      }
    >
      <Loaded query={connections}>
        {(connections) =>
          connections.length === 0 ? (
            <EmptyState icon="plug" title="No assistant is connected">
              Claude, ChatGPT, Cursor and others can write quizzes for you, and test you on them.
            </EmptyState>
          ) : (
            <List>
              {connections.map((connection) => (
                <ConnectionRow key={connection.id} connection={connection} onGone={() => heading.current?.focus()} />
              ))}
            </List>
          )
        }
      </Loaded>
      {isConnecting && <ConnectDialog onClose={() => setConnecting(false)} />}
    </Card>
  );
}

function ConnectionRow({ connection, onGone }: { connection: Schemas["Connection"]; onGone(): void }) {
  const { id, clientName } = connection;
  const disconnect = useMutation({
    mutationFn: () => reply(api.DELETE("/app/api/me/connections/{id}", byId(id))),
    onError: toastFailure,
    onSuccess() {
      toast(`${clientName} is disconnected.`);
      onGone();
      return refresh(CONNECTIONS_KEY);
    },
  });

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
          <Button
            variant="danger"
            small
            aria-label={`Disconnect ${clientName}`}
            busy={disconnect.isPending}
            onClick={() => disconnect.mutate()}
          >
            Disconnect
          </Button>
        </>
      }
    >
      <span>{connection.redirectHost}</span>
      <LastUse at={connection.lastUsedAt} />
      <span>
        Connected <Time at={connection.createdAt} />
      </span>
    </Row>
  );
}

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, byId, hasStatus, reply, type Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Choices } from "../../platform/ui/Choices.tsx";
import { DialogActions } from "../../platform/ui/Dialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { toastFailure } from "../../platform/ui/Toast.tsx";
import { ACCESS, type Scope } from "../account/access.tsx";
import { signInAddress } from "../account/next.ts";
import { teaches } from "../account/roles.ts";
import { signOut, useMe } from "../account/session.ts";
import { Abilities } from "./Abilities.tsx";
import { AUDIENCES } from "./audiences.ts";

type ConsentRequest = Schemas["ConsentRequest"];

export default function ConsentPage({ id }: { id: string }) {
  const request = useQuery({
    queryKey: ["consent", id],
    queryFn: () => reply(api.GET("/app/api/oauth/requests/{id}", byId(id))),
    staleTime: Infinity,
  });
  if (hasStatus(request.error, 404)) return <RequestGone />;
  return <Loaded query={request}>{(request) => <Consent id={id} request={request} />}</Loaded>;
}

function Consent({ id, request }: { id: string; request: ConsentRequest }) {
  const me = useMe();
  const [scope, setScope] = useState(request.scope);
  const offered: Scope[] = request.scope === "quiz" ? ["quiz", "quiz:read"] : ["quiz:read"];
  const mayAllow = request.audience === "study" || teaches(me);
  const choices = offered.map((value) => ({ value, label: ACCESS[value].name }));
  const decision = useMutation({
    mutationFn: (approve: boolean) =>
      reply(api.POST("/app/api/oauth/requests/{id}/decision", { ...byId(id), body: { approve, scope } })),
    onSuccess: ({ redirectTo }) => location.assign(redirectTo),
  });

  if (hasStatus(decision.error, 404)) return <RequestGone />;
  // A `cursor://` address opens a program, and leaves this tab where it is.
  if (decision.isSuccess) {
    const title = decision.variables ? "Access allowed" : "Access denied";
    return <Page title={title} lead={`Go back to ${request.clientName}. You can close this tab.`} width="narrow" />;
  }
  return (
    <Page title={`Connect ${request.clientName}?`} width="narrow">
      <Card>
        <div className="heading-row small">
          <p>
            It will act as <strong>{me.email}</strong>, with the {AUDIENCES[request.audience].name.toLowerCase()}.
          </p>
          <Button variant="quiet" small onClick={() => signOut(signInAddress()).catch(toastFailure)}>
            Switch account
          </Button>
        </div>
        {mayAllow ? (
          <>
            <Provenance request={request} />
            <Choices legend="Access" inline choices={choices} value={scope} onChange={setScope} />
            <Abilities audience={request.audience} scope={scope} />
          </>
        ) : (
          <Notice tone="warning">
            The teaching tools are for teachers. To study with an assistant, give it the address that Settings shows.
          </Notice>
        )}
        {decision.error && <Notice tone="danger">{decision.error.message}</Notice>}
        <DialogActions>
          <Button busy={decision.isPending} onClick={() => decision.mutate(false)}>
            Deny
          </Button>
          {mayAllow && (
            <Button variant="primary" busy={decision.isPending} onClick={() => decision.mutate(true)}>
              Allow
            </Button>
          )}
        </DialogActions>
      </Card>
      <p className="muted small">Settings shows what it has done, and lets you disconnect it at any time.</p>
    </Page>
  );
}

/** Any program can call itself anything, so the place that gets the access is what to judge it by. */
function Provenance({ request: { clientHost, redirectHost, redirectsLocally } }: { request: ConsentRequest }) {
  return (
    <Notice tone={clientHost ? "neutral" : "warning"}>
      The access goes to <strong>{redirectHost}</strong>
      {redirectsLocally && ", a program on this computer"}.{" "}
      {clientHost ? `Its name is published by ${clientHost}.` : "It chose its own name, which nobody has checked."}{" "}
      Allow it only if you started this yourself.
    </Notice>
  );
}

function RequestGone() {
  return (
    <Page
      title="This request has ended"
      lead="It was answered already, or it waited too long. Start connecting again from your assistant."
      width="narrow"
    />
  );
}

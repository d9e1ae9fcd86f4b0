import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ApiError, api, byId, hasStatus, reply, type Schemas } from "../../platform/api/client.ts";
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
import { AUDIENCES, type Audience } from "./audiences.ts";

type ConsentRequest = Schemas["ConsentRequest"];

const CATALOGUES = (["study", "teaching"] satisfies Audience[]).map((value) => ({
  value,
  label: AUDIENCES[value].name,
  description: AUDIENCES[value].purpose,
}));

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
  // Another tab may sign in as someone else, and this page must not change its account under a click.
  const [me] = useState(useMe());
  const [audience, setAudience] = useState(request.audience);
  const [scope, setScope] = useState(request.scope);
  const account = me.email ?? me.name;
  const { clientName, redirectHost } = request;
  const offered: Scope[] = request.scope === "quiz" ? ["quiz", "quiz:read"] : ["quiz:read"];
  const mayAllow = audience === "study" || teaches(me);
  const choices = offered.map((value) => ({ value, label: ACCESS[value].name }));
  const decision = useMutation({
    mutationFn: (approve: boolean) =>
      reply(
        api.POST("/app/api/oauth/requests/{id}/decision", {
          ...byId(id),
          body: { approve, scope, audience, accountId: me.id },
        }),
      ),
    onSuccess: ({ redirectTo }) => location.assign(redirectTo),
  });

  if (hasStatus(decision.error, 404)) return <RequestGone />;
  // A `cursor://` address opens a program, and leaves this tab where it is.
  if (decision.isSuccess) {
    const title = decision.variables ? t`Access allowed` : t`Access denied`;
    return <Page title={title} lead={t`Go back to ${clientName}. You can close this tab.`} width="narrow" />;
  }
  return (
    <Page title={t`Connect ${clientName}?`} width="narrow">
      <Card>
        <div className="heading-row small">
          <p>
            {audience === "study" ? (
              <Trans>
                It will act as <strong>{account}</strong>, with the study tools.
              </Trans>
            ) : (
              <Trans>
                It will act as <strong>{account}</strong>, with the teaching tools.
              </Trans>
            )}
          </p>
          <Button variant="quiet" small onClick={() => signOut(signInAddress()).catch(toastFailure)}>
            {t`Switch account`}
          </Button>
        </div>
        {mayAllow ? (
          <>
            <Provenance request={request} />
            {request.mayChooseAudience && teaches(me) && (
              <Choices
                legend={t`Tools`}
                choices={CATALOGUES}
                value={audience}
                onChange={setAudience}
                hint={t`The assistant did not say which it wants. Choose the teaching tools if the address that you gave it ends in /app/api/mcp.`}
              />
            )}
            <Choices legend={t`Access`} inline choices={choices} value={scope} onChange={setScope} />
            <Abilities audience={audience} scope={scope} />
          </>
        ) : (
          <Notice tone="warning">
            <Trans>
              The teaching tools are for teachers. To study with an assistant, give it the address that Settings shows.
              Deny takes you to <strong>{redirectHost}</strong>.
            </Trans>
          </Notice>
        )}
        {decision.error && <Failure error={decision.error} />}
        <DialogActions>
          <Button busy={decision.isPending} onClick={() => decision.mutate(false)}>
            {t`Deny`}
          </Button>
          {mayAllow && (
            <Button variant="primary" busy={decision.isPending} onClick={() => decision.mutate(true)}>
              {t`Allow`}
            </Button>
          )}
        </DialogActions>
      </Card>
      <p className="muted small">{t`Settings shows what it has done, and lets you disconnect it at any time.`}</p>
    </Page>
  );
}

function Failure({ error }: { error: Error }) {
  return (
    <Notice tone="danger">
      <div className="heading-row">
        <p>{error.message}</p>
        {error instanceof ApiError && error.code === "other_account" && (
          <Button small onClick={() => location.reload()}>
            {t`Show that account`}
          </Button>
        )}
      </div>
    </Notice>
  );
}

/** Any program can call itself anything, so the place that gets the access is what to judge it by. */
function Provenance({ request: { clientHost, redirectHost, redirectsLocally } }: { request: ConsentRequest }) {
  return (
    <Notice tone={clientHost ? "neutral" : "warning"}>
      {redirectsLocally ? (
        <Trans>
          The access goes to <strong>{redirectHost}</strong>, a program on this computer.
        </Trans>
      ) : (
        <Trans>
          The access goes to <strong>{redirectHost}</strong>.
        </Trans>
      )}{" "}
      {clientHost ? t`Its name is published by ${clientHost}.` : t`It chose its own name, which nobody has checked.`}{" "}
      {t`Allow it only if you started this yourself.`}
    </Notice>
  );
}

function RequestGone() {
  return (
    <Page
      title={t`This request has ended`}
      lead={t`It was answered already, or it waited too long. Start connecting again from your assistant.`}
      width="narrow"
    />
  );
}

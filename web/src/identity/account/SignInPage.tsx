import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Redirect, useSearchParams } from "wouter";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { ForgottenPasswordDialog } from "./ForgottenPasswordDialog.tsx";
import { safeNext } from "./next.ts";
import { SignOnProblem } from "./SignOnProblem.tsx";
import { enterAs, useSite, useVisitor } from "./session.ts";

export default function SignInPage() {
  const [search] = useSearchParams();
  const next = safeNext(search.get("next"));
  const site = useSite();
  const me = useVisitor().data;

  if (me?.credential === "browser" && !me.launchedFrom) return <Redirect key={next} to={next} replace />;
  return (
    <Page
      title={t`Sign in`}
      lead={next.startsWith("/connect/") && t`Then choose what the assistant may do.`}
      width="narrow"
    >
      <SignOnProblem />
      <Loaded query={site}>{(site) => <WaysIn site={site} next={next} />}</Loaded>
    </Page>
  );
}

async function signIn({ text }: Fields) {
  enterAs(await reply(api.POST("/app/api/session", { body: { email: text("email"), password: text("password") } })));
}

function WaysIn({ site, next }: { site: Schemas["Site"]; next: string }) {
  const [hasForgotten, setForgotten] = useState(false);
  return (
    <Card>
      {site.singleSignOn && (
        <>
          <LinkButton variant="primary" leavesApp href={`/app/api/sso/start?${new URLSearchParams({ next })}`}>
            {t`Continue with single sign-on`}
          </LinkButton>
          <p className="divider muted small">{t`or`}</p>
        </>
      )}
      <Form onSubmit={signIn}>
        <TextField label={t`Email address`} name="email" inputMode="email" autoComplete="username" required />
        <TextField label={t`Password`} name="password" type="password" autoComplete="current-password" required />
        <SubmitButton variant={site.singleSignOn ? "secondary" : "primary"}>{t`Sign in`}</SubmitButton>
      </Form>
      <Button variant="quiet" small onClick={() => setForgotten(true)}>
        {t`Forgot your password?`}
      </Button>
      {hasForgotten && <ForgottenPasswordDialog sendsEmail={site.sendsEmail} onClose={() => setForgotten(false)} />}
    </Card>
  );
}

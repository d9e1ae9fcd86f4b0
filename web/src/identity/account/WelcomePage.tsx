import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { api, hasStatus, reply, type Schemas } from "../../platform/api/client.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { NewPasswordField } from "./NewPasswordField.tsx";
import { enterAs } from "./session.ts";
import { useLinkSecret } from "./useLinkSecret.ts";

export default function WelcomePage() {
  const secret = useLinkSecret();
  const link = useQuery({
    queryKey: ["link", secret],
    queryFn: () => reply(api.POST("/app/api/links/inspect", { body: { secret } })),
    enabled: secret !== "",
    staleTime: Infinity,
  });

  if (!secret || hasStatus(link.error, 410)) return <LinkGone />;
  return <Loaded query={link}>{(link) => <Welcome key={secret} secret={secret} link={link} />}</Loaded>;
}

function Welcome({ secret, link }: { secret: string; link: Schemas["LinkInfo"] }) {
  async function enter({ text }: Fields) {
    const given = (name: string) => text(name) || undefined;
    const email = link.isSetup ? given("email") : undefined;
    const body = { secret, email, name: given("name"), password: given("password") };
    enterAs(await reply(api.POST("/app/api/links/use", { body })));
    navigate("/", { replace: true });
  }

  const isReturning = link.hasPassword && !link.isSetup;
  return (
    <Page
      title={isReturning ? t`Welcome back` : t`Welcome to Quizhall`}
      lead={link.isSetup ? t`This link signs you in as the admin of this server.` : t`This link signs you in once.`}
      width="narrow"
    >
      <Card>
        <Form onSubmit={enter}>{link.isSetup ? <SetupFields link={link} /> : <AccountFields link={link} />}</Form>
      </Card>
    </Page>
  );
}

function SetupFields({ link }: { link: Schemas["LinkInfo"] }) {
  return (
    <>
      <TextField label={t`Name (optional)`} name="name" autoComplete="name" />
      <TextField
        label={t`Email address (optional)`}
        hint={t`Otherwise you sign in as ${{ email: link.email }}.`}
        name="email"
        type="email"
        autoComplete="username"
      />
      <NewPasswordField label={t`Password (optional)`} note={t`You can also set one later, in Settings.`} />
      <SubmitButton>{t`Get started`}</SubmitButton>
    </>
  );
}

const RESET_NOTE = t`Setting one signs you out everywhere else, revokes your tokens and disconnects your assistants.`;

function AccountFields({ link }: { link: Schemas["LinkInfo"] }) {
  const note = link.isReset && link.emailVerified ? RESET_NOTE : undefined;
  return (
    <>
      {!link.emailVerified && (
        <Notice>
          {t`This link closes every other way into the account: its old password, single sign-on, sign-ins, tokens and assistants. Everything in it stays.`}
        </Notice>
      )}
      <TextField label={t`Email address`} value={link.email} autoComplete="username" readOnly />
      {link.hasPassword && link.emailVerified ? (
        <NewPasswordField label={t`New password (optional)`} note={note} />
      ) : (
        <>
          <TextField label={t`Name`} name="name" defaultValue={link.name} autoComplete="name" />
          <NewPasswordField
            label={t`Password`}
            note={note ?? t`Choose a new one, to sign in with next time.`}
            required
          />
        </>
      )}
      <SubmitButton>{t`Sign in`}</SubmitButton>
    </>
  );
}

function LinkGone() {
  return (
    <Page title={t`This link no longer works`} width="narrow">
      <Card>
        <p>
          {t`A sign-in link works once, only for a while, and only until a newer one is made. Sign in with your password, or ask for a new link.`}
        </p>
        <LinkButton variant="primary" href="/sign-in">
          {t`Go to sign-in`}
        </LinkButton>
      </Card>
    </Page>
  );
}

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { NewPasswordField } from "../../identity/account/NewPasswordField.tsx";
import { signInAddress } from "../../identity/account/next.ts";
import { SignOnProblem } from "../../identity/account/SignOnProblem.tsx";
import { enterAs, type Me, signOut, useSite, useVisitor } from "../../identity/account/session.ts";
import { useLinkSecret } from "../../identity/account/useLinkSecret.ts";
import { api, hasStatus, reply, type Schemas } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { refreshStudent } from "../exam/exam.ts";

/** On the way through the sign-in page the secret waits under this key. In `next` it would reach the server's logs. */
const WAITING = "invitation";

interface WayProps {
  secret: string;
  invitation: Schemas["InvitationInfo"];
  /** Before going off to sign in. */
  onLeave(): void;
  onJoined(): void;
}

export default function JoinPage() {
  const secret = useLinkSecret() || sessionStorage.getItem(WAITING) || "";
  const visitor = useVisitor();
  const site = useSite();
  const invitation = useQuery({
    queryKey: ["invitation", secret],
    queryFn: () => reply(api.POST("/app/api/invitations/inspect", { body: { secret } })),
    enabled: secret !== "",
    staleTime: Infinity,
    gcTime: 0,
  });
  if (!secret || hasStatus(invitation.error, 410)) return <InvitationGone />;
  // The button for single sign-on must not arrive late, and move the form.
  if (site.isPending) return <Loaded query={site}>{() => null}</Loaded>;

  function way(invitation: WayProps["invitation"], me: Me | null) {
    const onJoined = () => {
      sessionStorage.removeItem(WAITING);
      refreshStudent();
      navigate("/", { replace: true });
      toast(t`You have joined ${{ courseName: invitation.courseName }}.`);
    };
    const props = { secret, invitation, onJoined, onLeave: () => sessionStorage.setItem(WAITING, secret) };
    return (
      <Page
        title={t`Join ${{ courseName: invitation.courseName }}`}
        lead={t`This invitation to ${{ classroomName: invitation.classroomName }} is for ${{ name: invitation.name }}.`}
        width="narrow"
      >
        <SignOnProblem />
        <Card>
          {me?.credential === "browser" && !me.launchedFrom ? (
            <WithAccount me={me} {...props} />
          ) : (
            <NewAccount {...props} />
          )}
        </Card>
      </Page>
    );
  }
  return <Loaded query={invitation}>{(found) => <Loaded query={visitor}>{(me) => way(found, me)}</Loaded>}</Loaded>;
}

function NewAccount({ secret, invitation, onLeave, onJoined }: WayProps) {
  async function signUp({ text }: Fields) {
    const me = await reply(api.POST("/app/api/invitations/sign-up", { body: { secret, password: text("password") } }));
    onJoined();
    enterAs(me);
  }
  function signIn() {
    onLeave();
    navigate(signInAddress());
  }
  async function signOn() {
    const { url } = await reply(api.POST("/app/api/sso/start", { body: { secret } }));
    onLeave();
    location.assign(url);
  }
  const hasSignOn = useSite().data?.singleSignOn;
  return (
    <>
      {hasSignOn && (
        <>
          <ActionButton variant="primary" action={signOn}>
            {t`Join with single sign-on`}
          </ActionButton>
          <p className="divider muted small">{t`or`}</p>
        </>
      )}
      <Form onSubmit={signUp}>
        <TextField label={t`Email address`} value={invitation.email} autoComplete="username" readOnly />
        <NewPasswordField label={t`Choose a password`} required />
        <SubmitButton variant={hasSignOn ? "secondary" : "primary"}>{t`Make an account and join`}</SubmitButton>
      </Form>
      <Button variant="quiet" onClick={signIn}>
        {t`I have an account already`}
      </Button>
    </>
  );
}

function WithAccount({ me, secret, invitation, onLeave, onJoined }: WayProps & { me: Me }) {
  const accept = () => reply(api.POST("/app/api/invitations/accept", { body: { secret } })).then(onJoined);
  function change() {
    onLeave();
    signOut("/join").catch(toastFailure);
  }
  return (
    <>
      <Form onSubmit={accept}>
        {me.email === invitation.email ? (
          <p>{t`You are signed in as ${{ email: invitation.email }}.`}</p>
        ) : (
          <Notice tone="warning">
            {t`It was made for ${{ invitedEmail: invitation.email }}, and you are signed in as ${{ ownEmail: me.email ?? "" }}. If you join, this account takes that place in the classroom.`}
          </Notice>
        )}
        <SubmitButton>{t`Join`}</SubmitButton>
      </Form>
      <Button variant="quiet" onClick={change}>
        {t`Use another account`}
      </Button>
    </>
  );
}

function InvitationGone() {
  return (
    <Page title={t`This invitation no longer works`} width="narrow">
      <Card>
        <p>
          {t`An invitation works once, only for a while, and only until a newer one is made. If you have joined already, your classroom is on your home page. Otherwise, ask your teacher for a new one.`}
        </p>
        <LinkButton variant="primary" href="/">
          {t`Go to your home page`}
        </LinkButton>
      </Card>
    </Page>
  );
}

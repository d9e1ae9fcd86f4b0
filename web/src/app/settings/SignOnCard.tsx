import { t } from "@lingui/core/macro";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { SignOnProblem } from "../../identity/account/SignOnProblem.tsx";
import { useMe, useSite } from "../../identity/account/session.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { ME_KEY, refresh } from "../../platform/api/queries.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { toast } from "../../platform/ui/Toast.tsx";

type OwnSignOn = Schemas["OwnSignOn"];

const SIGN_ON_KEY = ["sign-on"];

export function SignOnCard() {
  return useSite().data?.singleSignOn ? <Linking /> : null;
}

async function setOut() {
  location.assign((await reply(api.POST("/app/api/me/sign-on"))).url);
}

function Linking() {
  const me = useMe();
  const heading = useRef<HTMLHeadingElement>(null);
  // Linking can replace this browser's sign-in, so the page may have been told meanwhile that it had none.
  const finish = useMutation({
    mutationFn: (code: string) => reply(api.PUT("/app/api/me/sign-on", { body: { code } })),
    onSuccess: () => Promise.all([refresh(SIGN_ON_KEY), refresh(ME_KEY)]),
  });
  const own = useQuery({
    queryKey: [...SIGN_ON_KEY, me.hasPassword],
    queryFn: () => reply(api.GET("/app/api/me/sign-on")),
  });

  const { mutate } = finish;
  useEffect(() => {
    const code = new URLSearchParams(location.hash.slice(1)).get("sign-on");
    if (code || new URLSearchParams(location.search).has("error")) heading.current?.focus();
    if (!code) return;
    navigate(location.pathname, { replace: true });
    mutate(code);
  }, [mutate]);

  async function remove(close: () => void) {
    await reply(api.DELETE("/app/api/me/sign-on"));
    close();
    finish.reset();
    toast(t`Your single sign-on is removed.`);
    await refresh(SIGN_ON_KEY);
    heading.current?.focus();
  }

  function action({ isLinked, hasOtherWayIn }: OwnSignOn) {
    if (!isLinked) return <ActionButton action={setOut}>{t`Link single sign-on`}</ActionButton>;
    const dialog = (close: () => void) => (
      <FormDialog
        title={t`Remove single sign-on?`}
        action={t`Remove`}
        danger
        onSubmit={() => remove(close)}
        onClose={close}
      >
        <p>
          {me.email
            ? t`You are signed out of every other browser. From then on, sign in with your password.`
            : t`You are signed out of every other browser. From then on, open Quizhall from your learning platform.`}
        </p>
      </FormDialog>
    );
    return hasOtherWayIn && <DialogButton dialog={dialog}>{t`Remove single sign-on`}</DialogButton>;
  }

  return (
    <Card
      title={t`Single sign-on`}
      description={own.data && describe(own.data)}
      action={own.data && !finish.isPending && action(own.data)}
      headingRef={heading}
    >
      <SignOnProblem />
      {finish.error && <Notice tone="danger">{finish.error.message}</Notice>}
      {finish.data && (
        <Notice tone="success">
          {finish.data.wasVerified
            ? t`Your single sign-on is linked, and has verified your address. That ended the account’s earlier password, tokens and connections.`
            : t`Your single sign-on is linked.`}
        </Notice>
      )}
      <Loaded query={own}>
        {({ isLinked, hasOtherWayIn }) =>
          isLinked &&
          !hasOtherWayIn && (
            <p className="muted small">
              {me.email
                ? t`It is your only way to sign in. To remove it, set a password first.`
                : t`It is your only way to sign in. To remove it, ask an admin to give your account an address, and set a password.`}
            </p>
          )
        }
      </Loaded>
    </Card>
  );
}

function describe({ issuer, isLinked, email }: OwnSignOn): string {
  const { host } = new URL(issuer);
  if (!isLinked) return t`Link your account at ${host}, and sign in here with it.`;
  return email ? t`Linked to ${email} at ${host}.` : t`Linked to your account at ${host}.`;
}

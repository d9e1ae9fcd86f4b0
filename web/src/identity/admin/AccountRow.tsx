import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, byId, reply } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { ROLE_NAMES } from "../account/roles.ts";
import { useMe } from "../account/session.ts";
import { AccountDataDialog } from "./AccountDataDialog.tsx";
import { EditAccountDialog } from "./AccountDialogs.tsx";
import { type Account, changeAccount } from "./accounts.ts";
import { SignInLinkDialog } from "./SignInLinkDialog.tsx";
import { ViewAsButton } from "./ViewAs.tsx";

export function AccountRow({ account }: { account: Account }) {
  const me = useMe();
  const isMe = me.id === account.id;
  const isViewable = me.superPowersUntil && account.role === "student" && !account.disabledAt;
  return (
    <Row
      title={account.name}
      badges={
        <>
          <Badge tone={account.role === "student" ? "neutral" : "accent"}>{ROLE_NAMES[account.role]}</Badge>
          {isMe && <Badge>{t`You`}</Badge>}
          {account.disabledAt && <Badge tone="danger">{t({ message: "Disabled", context: "account" })}</Badge>}
        </>
      }
      actions={
        <>
          {isViewable && <ViewAsButton account={account} />}
          {!isMe && <DisableButton account={account} />}
          {!account.disabledAt && account.email && <NewLinkButton account={account} email={account.email} />}
          <DialogButton
            small
            aria-label={t`Data of ${{ name: account.email ?? account.name }}`}
            dialog={(close) => <AccountDataDialog account={account} onClose={close} />}
          >
            {t`Data`}
          </DialogButton>
          <EditButton account={account} />
        </>
      }
    >
      <span>{addressOf(account)}</span>
      {account.lastSignInAt ? (
        <span>
          <Trans>
            Signed in <Time at={account.lastSignInAt} />
          </Trans>
        </span>
      ) : (
        <span>{t`Never signed in`}</span>
      )}
    </Row>
  );
}

function addressOf({ id, email, emailVerified, lmsEmail }: Account): string {
  if (email) return emailVerified ? email : t`${email} (unverified)`;
  return lmsEmail ? t`${{ email: lmsEmail }} in the LMS (account ${id})` : t`No address (account ${id})`;
}

function EditButton({ account }: { account: Account }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button small aria-label={t`Edit ${{ name: account.email ?? account.name }}`} onClick={() => setOpen(true)}>
        {t`Edit`}
      </Button>
      {isOpen && <EditAccountDialog account={account} onClose={() => setOpen(false)} />}
    </>
  );
}

function NewLinkButton({ account: { id, emailVerified }, email }: { account: Account; email: string }) {
  const warning = emailVerified
    ? undefined
    : t`The account is unverified, so using the link ends its password, single sign-on, sign-ins, tokens and connections.`;
  const link = useMutation({
    mutationFn: () => reply(api.POST("/app/api/admin/users/{id}/links", byId(id))),
    onError: toastFailure,
    gcTime: 0,
  });
  return (
    <>
      <Button small aria-label={t`Sign-in link for ${email}`} busy={link.isPending} onClick={() => link.mutate()}>
        {t`Sign-in link`}
      </Button>
      {link.data && <SignInLinkDialog email={email} link={link.data} warning={warning} onClose={link.reset} />}
    </>
  );
}

function DisableButton({ account: { id, email, name, disabledAt } }: { account: Account }) {
  const person = email ?? name;
  const tellEnabled = () => toast(t`${person} is enabled, and can sign in again.`);

  async function toggle() {
    const { disabledAt: ifDisabledAt } = await changeAccount(id, { disabled: !disabledAt });
    if (!ifDisabledAt) return tellEnabled();
    toast(t`${person} is disabled, and signed out everywhere.`, () => {
      changeAccount(id, { disabled: false, ifDisabledAt }).then(tellEnabled, toastFailure);
    });
  }

  const label = disabledAt ? t`Enable ${person}` : t`Disable ${person}`;
  return (
    <ActionButton small aria-label={label} action={toggle}>
      {disabledAt ? t`Enable` : t`Disable`}
    </ActionButton>
  );
}

import { t } from "@lingui/core/macro";
import { useState } from "react";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { type Choice, Choices } from "../../platform/ui/Choices.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { ROLE_NAMES, type Role } from "../account/roles.ts";
import { useMe } from "../account/session.ts";
import { ACCOUNTS_KEY, type Account, changeAccount } from "./accounts.ts";
import { SignInLinkDialog } from "./SignInLinkDialog.tsx";

const ROLES: Choice<Role>[] = [
  { value: "student", label: ROLE_NAMES.student },
  { value: "teacher", label: ROLE_NAMES.teacher },
  { value: "admin", label: ROLE_NAMES.admin },
];

function RoleChoice({ value, onChange }: { value: Role; onChange(role: Role): void }) {
  const hint = t`Everyone keeps their own quizzes. An admin also manages accounts and reads the audit log.`;
  return <Choices legend={t`Role`} inline choices={ROLES} value={value} onChange={onChange} hint={hint} />;
}

export function NewAccountDialog({ onClose }: { onClose(): void }) {
  const [role, setRole] = useState<Role>("student");
  const [created, setCreated] = useState<Schemas["CreatedAccount"]>();

  async function add({ text }: Fields) {
    const body = { email: text("email"), name: text("name") || undefined, role };
    setCreated(await reply(api.POST("/app/api/admin/users", { body })));
    refresh(ACCOUNTS_KEY);
  }

  if (created?.link) {
    const warning = created.passedOn
      ? t`An unverified account had this address. Its data stays, and its password, single sign-on, sign-ins, tokens and connections have ended.`
      : undefined;
    return (
      <SignInLinkDialog email={created.email ?? created.name} link={created.link} warning={warning} onClose={onClose} />
    );
  }
  return (
    <Dialog title={t`Add an account`} onClose={onClose}>
      <Form onSubmit={add}>
        <TextField
          label={t`Email address`}
          hint={t`Its owner sets a password through a one-time link.`}
          name="email"
          type="email"
          autoComplete="off"
          required
        />
        <TextField label={t`Name (optional)`} name="name" autoComplete="off" />
        <RoleChoice value={role} onChange={setRole} />
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{t`Add account`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function EditAccountDialog({ account, onClose }: { account: Account; onClose(): void }) {
  const [role, setRole] = useState(account.role);
  const isMe = useMe().id === account.id;
  const vouching =
    account.emailVerified || !account.email || isMe
      ? t`By changing it, you vouch that the new address is this person’s.`
      : t`By changing it, you vouch that the new address is this person’s. The account is unverified, so that ends its password, single sign-on, sign-ins, tokens and connections.`;

  async function save({ text }: Fields) {
    // Sending an address vouches for it, so what was left alone is not sent.
    const ifChanged = <T,>(value: T, before: T) => (value === before ? undefined : value);
    await changeAccount(account.id, {
      name: ifChanged(text("name"), account.name),
      email: ifChanged(text("email"), account.email ?? ""),
      role: ifChanged(role, account.role),
    });
    onClose();
    toast(t`The account is saved.`);
  }

  return (
    <Dialog title={t`Edit account`} onClose={onClose}>
      <Form onSubmit={save}>
        <TextField label={t`Name`} name="name" defaultValue={account.name} autoComplete="off" required />
        <TextField
          label={t`Email address`}
          hint={vouching}
          name="email"
          type="email"
          defaultValue={account.email ?? ""}
          autoComplete="off"
          required={account.email !== null}
        />
        <RoleChoice value={role} onChange={setRole} />
        {role === "admin" && account.role !== "admin" && (
          <Notice>{t`An admin’s tokens must expire, so any of theirs that never expires will end in 90 days.`}</Notice>
        )}
        {isMe && role !== "admin" && (
          <Notice tone="warning">{t`Only another admin can make you an admin again.`}</Notice>
        )}
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{t`Save`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { type Choice, Choices } from "../../../platform/ui/Choices.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { POOL_ROLE_NAMES, type Pool, type PoolRole, refreshPools } from "../pools.ts";
import { editsThroughCourse, type Member, share } from "./members.ts";

const ROLES: Choice<PoolRole>[] = [
  {
    value: "reader",
    label: POOL_ROLE_NAMES.reader,
    description: t`Practises, reads, exports and copies the questions.`,
  },
  { value: "contributor", label: POOL_ROLE_NAMES.contributor, description: t`Also adds, edits and deletes questions.` },
  { value: "owner", label: POOL_ROLE_NAMES.owner, description: t`Also shares, renames and deletes the quiz.` },
];

function outcomeOf(member: Member): string {
  const { name, role } = member;
  if (editsThroughCourse(member)) {
    return t`${name} now has the role of reader, but can still edit through a course that this quiz is linked to.`;
  }
  return {
    reader: t`${name} now has the role of reader.`,
    contributor: t`${name} now has the role of contributor.`,
    owner: t`${name} now has the role of owner.`,
  }[role];
}

/** With a `member`, it changes their role. */
export function ShareDialog({ pool, member, onClose }: { pool: Pool; member?: Member; onClose(): void }) {
  const [role, setRole] = useState(member?.role ?? "reader");

  async function save({ text }: Fields) {
    const saved = await share(pool.id, member?.email ?? text("email"), role);
    await refreshPools();
    onClose();
    toast(outcomeOf(saved));
  }

  return (
    <Dialog title={member ? t`Change the role of ${{ name: member.name }}` : t`Share this quiz`} onClose={onClose}>
      <Form onSubmit={save}>
        {!member && <AccountField hint={t`Of anyone who has an account here. They will see the keys.`} />}
        <Choices legend={t`Role`} choices={ROLES} value={role} onChange={setRole} />
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{member ? t`Save` : t`Share`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function AccountField({ hint }: { hint: string }) {
  return <TextField label={t`Email address`} hint={hint} name="email" type="email" autoComplete="off" required />;
}

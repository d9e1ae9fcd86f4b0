import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { type Choice, Choices } from "../../platform/ui/Choices.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { accessChoice, type Scope } from "../account/access.tsx";
import type { Role } from "../account/roles.ts";
import { useMe } from "../account/session.ts";

const SCOPES: Scope[] = ["quiz:read", "quiz", "api"];
const DEFAULT_DAYS = "90";
const NEVER: Choice<string> = { value: "never", label: t`Never` };
const LIFETIMES: Choice<string>[] = [
  ...[30, 90].map((days) => ({
    value: String(days),
    label: plural({ count: days }, { one: "# day", other: "# days" }),
  })),
  { value: "365", label: t`1 year` },
];

function whyItMustExpire(scope: Scope, role: Role): string | undefined {
  if (scope === "api") return t`A Full API token always expires, because a leaked one opens all that you can reach.`;
  if (role === "admin")
    return t`An admin’s token always expires, because it acts for an account that manages all others.`;
}

interface NewTokenDialogProps {
  onCreated(token: Schemas["CreatedToken"]): void;
  onClose(): void;
}

export function NewTokenDialog({ onCreated, onClose }: NewTokenDialogProps) {
  const [scope, setScope] = useState<Scope>("quiz");
  const [chosenDays, setDays] = useState(DEFAULT_DAYS);
  const mustExpire = whyItMustExpire(scope, useMe().role);
  const days = mustExpire && chosenDays === NEVER.value ? DEFAULT_DAYS : chosenDays;

  async function create({ text }: Fields) {
    const body = { name: text("name"), scope, expiresInDays: days === NEVER.value ? null : Number(days) };
    onCreated(await reply(api.POST("/app/api/me/tokens", { body })));
  }

  return (
    <Dialog title={t`New token`} onClose={onClose}>
      <Form onSubmit={create}>
        <TextField
          label={t`Name`}
          hint={t`What will use it, such as “Cursor on my laptop”.`}
          name="name"
          autoComplete="off"
          required
        />
        <Choices legend={t`Access`} choices={SCOPES.map(accessChoice)} value={scope} onChange={setScope} />
        <Choices
          legend={t`Expires`}
          inline
          choices={mustExpire ? LIFETIMES : [...LIFETIMES, NEVER]}
          value={days}
          onChange={setDays}
          hint={mustExpire}
        />
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{t`Create token`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

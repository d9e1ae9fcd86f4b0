import { t } from "@lingui/core/macro";
import { setMe, useMe } from "../../identity/account/session.ts";
import { api, reply } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { toast } from "../../platform/ui/Toast.tsx";

const KINDS = { student: t`Student account`, teacher: t`Teacher account`, admin: t`Admin account` };

async function save({ text }: Fields) {
  setMe(await reply(api.PATCH("/app/api/me", { body: { name: text("name") } })));
  toast(t`Your name is saved.`);
}

export function ProfileCard() {
  const me = useMe();
  return (
    <Card title={t`Profile`} description={KINDS[me.role]}>
      <Form onSubmit={save}>
        <div className="columns">
          <TextField label={t`Name`} name="name" defaultValue={me.name} autoComplete="name" required />
          <TextField label={t`Email address`} hint={t`An admin can change it.`} value={me.email ?? ""} readOnly />
        </div>
        <div className="cluster">
          <SubmitButton variant="secondary">{t`Save name`}</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}

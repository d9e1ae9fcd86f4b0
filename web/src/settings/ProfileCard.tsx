import { ROLE_NAMES } from "../account/roles.ts";
import { setMe, useMe } from "../account/session.ts";
import { api, reply } from "../api/client.ts";
import { Card } from "../ui/Card.tsx";
import { TextField } from "../ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../ui/Form.tsx";
import { toast } from "../ui/Toast.tsx";

async function save({ text }: Fields) {
  setMe(await reply(api.PATCH("/app/api/me", { body: { name: text("name") } })));
  toast("Your name is saved.");
}

export function ProfileCard() {
  const me = useMe();
  return (
    <Card title="Profile" description={`${ROLE_NAMES[me.role]} account`}>
      <Form onSubmit={save}>
        <div className="columns">
          <TextField label="Name" name="name" defaultValue={me.name} autoComplete="name" required />
          <TextField label="Email address" hint="An admin can change it." value={me.email} readOnly />
        </div>
        <div className="cluster">
          <SubmitButton variant="secondary">Save name</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}

import { t } from "@lingui/core/macro";
import { api, byId, reply } from "../../platform/api/client.ts";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { TextArea, TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { changed, type Platform } from "./platforms.ts";

const lines = (text: string) => text.split("\n").filter((line) => line.trim());

/** Without a platform, it adds one. */
export function PlatformDialog({ platform, onClose }: { platform?: Platform; onClose(): void }) {
  async function save({ text }: Fields) {
    const body = {
      name: text("name"),
      issuer: text("issuer"),
      clientId: text("clientId"),
      deploymentIds: lines(text("deploymentIds")),
      authUrl: text("authUrl"),
      tokenUrl: text("tokenUrl"),
      jwksUrl: text("jwksUrl"),
      serviceOrigins: lines(text("serviceOrigins")),
      tokenAudience: text("tokenAudience"),
    };
    const call = platform
      ? api.PATCH("/app/api/admin/platforms/{id}", { ...byId(platform.id), body })
      : api.POST("/app/api/admin/platforms", { body });
    const { name } = await changed(reply(call));
    toast(t`“${name}” is saved.`);
  }

  const required = (name: "name" | "issuer" | "clientId" | "authUrl" | "tokenUrl" | "jwksUrl") => ({
    name,
    defaultValue: platform?.[name],
    autoComplete: "off",
    required: true,
  });

  return (
    <FormDialog
      title={platform ? t`Edit platform` : t`Add a platform`}
      action={t`Save`}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label={t`Name`} hint={t`Teachers and students see it.`} {...required("name")} />
      <TextField label={t`Issuer`} hint={t`Moodle calls it the platform ID.`} {...required("issuer")} />
      <TextField label={t`Client ID`} {...required("clientId")} />
      <TextArea
        label={t`Deployment IDs`}
        hint={t`One on each line. You can also allow one after its first launch.`}
        name="deploymentIds"
        rows={2}
        defaultValue={platform?.deploymentIds.join("\n")}
      />
      <TextField label={t`Authentication request address`} {...required("authUrl")} />
      <TextField label={t`Access token address`} {...required("tokenUrl")} />
      <TextField label={t`Public key set address`} {...required("jwksUrl")} />
      <Disclosure summary={t`Other settings`} keepsContent>
        <TextArea
          label={t`Other hosts`}
          hint={t`Where else its rosters and grades are, as https://school.instructure.com. One on each line.`}
          name="serviceOrigins"
          rows={2}
          defaultValue={platform?.serviceOrigins.join("\n")}
        />
        <TextField
          label={t`Token audience`}
          hint={t`Only if the LMS names one apart from its access token address.`}
          name="tokenAudience"
          autoComplete="off"
          defaultValue={platform?.tokenAudience ?? ""}
        />
      </Disclosure>
    </FormDialog>
  );
}

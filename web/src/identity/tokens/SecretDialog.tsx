import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { useSite } from "../account/session.ts";
import { ClientSetup } from "../assistants/ClientSetup.tsx";

export function SecretDialog({ created, onClose }: { created: Schemas["CreatedToken"]; onClose(): void }) {
  return (
    <Dialog title={t`“${{ name: created.name }}” is ready`} onClose={onClose}>
      <Notice tone="warning">{t`Copy the token now. It is shown only this once.`}</Notice>
      <Snippet label={t`Token`}>{created.token}</Snippet>
      <Loaded query={useSite()}>
        {(site) =>
          created.scope === "api" ? (
            <Snippet label={t`A first request`}>
              {`curl -H "Authorization: Bearer ${created.token}" ${site.publicUrl}/api/v1/quizzes`}
            </Snippet>
          ) : (
            <ClientSetup site={site} token={created.token} />
          )
        }
      </Loaded>
      <DialogActions>
        {/* It appears where "Create token" was, and a double click there must not throw the secret away. */}
        <Button variant="primary" onClick={({ detail: clicks }) => clicks < 2 && onClose()}>
          {t`Done`}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

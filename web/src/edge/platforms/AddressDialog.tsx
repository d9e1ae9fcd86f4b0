import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { isLocalOnly } from "../../identity/account/localOnly.ts";
import type { Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { Time } from "../../platform/ui/Time.tsx";

export function AddressDialog({ address, onClose }: { address: Schemas["RegistrationAddress"]; onClose(): void }) {
  return (
    <Dialog title={t`Connect an LMS`} onClose={onClose}>
      <Snippet label={t`Registration address`}>{address.url}</Snippet>
      {(isLocalOnly(address.url) || !address.url.startsWith("https:")) && (
        <Notice tone="warning">
          {t`An LMS on another computer needs an https address that it can reach. Set QUIZ_PUBLIC_URL to one first.`}
        </Notice>
      )}
      <p>
        <Trans>
          <strong>In Moodle,</strong> paste it as the tool URL under Site administration, Plugins, Activity modules,
          External tool, Manage tools. Choose Add LTI Advantage, and then Activate. In the tool’s settings, set Tool
          configuration usage to Show in activity chooser, or teachers will not find it.
        </Trans>
      </p>
      <p>
        <Trans>
          <strong>In Canvas,</strong> paste it under Admin, Developer Keys, as a new LTI Registration. Turn the key on,
          add the app, and open it once from a course. Then come back here to allow its deployment.
        </Trans>
      </p>
      <p>{t`Once the LMS is connected, name it here with Edit. Until then, everyone sees its host.`}</p>
      <p className="muted small">
        <Trans>
          Whoever holds it can connect one LMS, whose teachers then become teachers here. It expires{" "}
          <Time at={address.expiresAt} />.
        </Trans>
      </p>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          {t`Done`}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

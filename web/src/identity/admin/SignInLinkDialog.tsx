import type { Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { Time } from "../../platform/ui/Time.tsx";

interface SignInLinkDialogProps {
  email: string;
  link: Schemas["SignInLink"];
  warning?: string;
  onClose(): void;
}

export function SignInLinkDialog({ email, link, warning, onClose }: SignInLinkDialogProps) {
  return (
    <Dialog title="Sign-in link" onClose={onClose}>
      {warning && <Notice tone="warning">{warning}</Notice>}
      {link.emailed ? (
        <Notice tone="success">
          An email to {email} is on its way, with a link of its own. The link below works too, and using either ends
          both.
        </Notice>
      ) : (
        <Notice>No email will be sent, so pass this link to {email} yourself.</Notice>
      )}
      <Snippet label="Link">{link.url}</Snippet>
      <p className="muted small">
        Whoever holds it can sign in once and set the password. It expires <Time at={link.expiresAt} />.
      </p>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}

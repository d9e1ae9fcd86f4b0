import type { Schemas } from "../api/client.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog, DialogActions } from "../ui/Dialog.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Snippet } from "../ui/Snippet.tsx";
import { Time } from "../ui/Time.tsx";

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
        <Notice tone="success">It was emailed to {email}.</Notice>
      ) : (
        <Notice>No email was sent, so pass this link to {email} yourself.</Notice>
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

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import type { Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { LocalAddressNotice } from "../account/LocalAddressNotice.tsx";
import { jobsQuery } from "./jobs.ts";

const REFRESH_MS = 2000;

interface SignInLinkDialogProps {
  email: string;
  link: Schemas["SignInLink"];
  warning?: string;
  onClose(): void;
}

export function SignInLinkDialog({ email, link, warning, onClose }: SignInLinkDialogProps) {
  return (
    <Dialog title={t`Sign-in link`} onClose={onClose}>
      {warning && <Notice tone="warning">{warning}</Notice>}
      {link.emailed ? (
        <Delivery email={email} />
      ) : (
        <Notice>
          <Trans>No email will be sent, so pass this link to {email} yourself.</Trans>
        </Notice>
      )}
      <Snippet label={t({ message: "Link", context: "noun" })}>{link.url}</Snippet>
      <LocalAddressNotice />
      <p className="muted small">
        <Trans>
          Whoever holds it can sign in once and set the password. It expires <Time at={link.expiresAt} />. Any earlier
          link to this account no longer works.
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

/** An account has one link, so the job with its address is this link's letter. */
function Delivery({ email }: { email: string }) {
  const { data, isFetchedAfterMount } = useQuery({ ...jobsQuery, refetchInterval: REFRESH_MS });
  const letter = data?.jobs.find(({ kind, about }) => kind === "mail_link" && about === email);
  if (!isFetchedAfterMount || !letter?.failures) {
    return (
      <Notice tone="success">
        <Trans>
          An email to {email} is on its way, with a link of its own. The link below works too, and using either ends
          both.
        </Trans>
      </Notice>
    );
  }
  return (
    <Notice tone="danger">
      {letter.state === "failed"
        ? t`The mail server refused the email to ${email}, so pass this link on yourself.`
        : t`The mail server has not taken the email to ${email} yet. It will be tried again, or you can pass this link on yourself.`}
      <p>{letter.lastError}</p>
    </Notice>
  );
}

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { LocalAddressNotice } from "../../../identity/account/LocalAddressNotice.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { DialogActions } from "../../../platform/ui/Dialog.tsx";
import { QrCode } from "../../../platform/ui/QrCode.tsx";
import { Snippet } from "../../../platform/ui/Snippet.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import "./Slips.css";

/** The end of a dialog that has made one student a link, to copy or to scan. */
export function MadeLink({ link, onDone }: { link: { url: string; expiresAt: string }; onDone(): void }) {
  return (
    <>
      <p>
        <Trans>
          The link works once, expires <Time at={link.expiresAt} />, and is shown only now.
        </Trans>
      </p>
      <Snippet label={t`Link`}>{link.url}</Snippet>
      <LocalAddressNotice />
      <div className="invitation-code">
        <QrCode text={link.url} label={t`The link, as a QR code`} />
      </div>
      <DialogActions>
        <Button variant="primary" onClick={onDone}>
          {t`Done`}
        </Button>
      </DialogActions>
    </>
  );
}

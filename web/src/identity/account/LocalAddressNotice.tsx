import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Notice } from "../../platform/ui/Notice.tsx";
import { isLocalOnly } from "./localOnly.ts";
import { useSite } from "./session.ts";

/** Stands wherever a link or a QR code is made for another device. Shows only if none could open it. */
export function LocalAddressNotice() {
  const address = useSite().data?.publicUrl;
  if (!address || !isLocalOnly(address)) return null;
  return (
    <Notice tone="warning">
      <Trans>
        Phones cannot reach this server’s address. Links to {{ host: new URL(address).host }} open only on the computer
        that runs it.
      </Trans>{" "}
      {/* In this tab it would take away a link that is shown only once. */}
      <a href="/docs/accounts#links-for-other-devices" target="_blank" rel="noopener">
        {t`See how to change that.`}
      </a>
    </Notice>
  );
}

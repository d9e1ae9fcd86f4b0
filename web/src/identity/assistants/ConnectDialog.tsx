import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Dialog } from "../../platform/ui/Dialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { useMe, useSite } from "../account/session.ts";
import { ClientSetup } from "./ClientSetup.tsx";

export function ConnectDialog({ onClose }: { onClose(): void }) {
  const isOpenMode = useMe().credential === "open";
  return (
    <Dialog title={t`Connect an assistant`} onClose={onClose}>
      <p>
        {t`Give your assistant this address.`}{" "}
        {isOpenMode
          ? t`In open mode it needs no sign-in.`
          : t`It then opens a page here, where you choose what it may do.`}
      </p>
      <Loaded query={useSite()}>{(site) => <ClientSetup site={site} />}</Loaded>
      <p className="muted small">
        <Trans>
          A client that cannot sign in takes a personal token. <a href="/docs/assistants">The manual</a> has both ways.
        </Trans>
      </p>
    </Dialog>
  );
}

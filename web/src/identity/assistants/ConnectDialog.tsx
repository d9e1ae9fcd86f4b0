import { Dialog } from "../../platform/ui/Dialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { useMe, useSite } from "../account/session.ts";
import { ClientSetup } from "./ClientSetup.tsx";

export function ConnectDialog({ onClose }: { onClose(): void }) {
  const isOpenMode = useMe().credential === "open";
  return (
    <Dialog title="Connect an assistant" onClose={onClose}>
      <p>
        Give your assistant this address.{" "}
        {isOpenMode
          ? "In open mode it needs no sign-in."
          : "It then opens a page here, where you choose what it may do."}
      </p>
      <Loaded query={useSite()}>{(site) => <ClientSetup site={site} />}</Loaded>
      <p className="muted small">
        A client that cannot sign in takes a personal token. <a href="/docs/assistants">The manual</a> has both ways.
      </p>
    </Dialog>
  );
}

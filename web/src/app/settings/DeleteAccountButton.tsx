import { t } from "@lingui/core/macro";
import { useMe } from "../../identity/account/session.ts";
import { ErasureDialog } from "../../identity/erasure/ErasureDialog.tsx";
import { erase, owner } from "../../learning/offline/device/store.ts";
import { api, reply } from "../../platform/api/client.ts";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";

export function DeleteAccountButton() {
  const me = useMe();
  if (me.role !== "student" || me.viewedBy) return null;

  /** Loads a new document, so that nothing of the account stays in memory or on the device. */
  async function leave() {
    await Promise.allSettled([owner() === me.id && erase(me.id)]);
    location.assign("/sign-in");
  }

  const dialog = (close: () => void) => (
    <ErasureDialog
      title={t`Delete your account?`}
      action={t`Delete my account`}
      first={t`Your account, with its name, address, sign-ins and tokens`}
      about={["me"]}
      request={(dryRun) => reply(api.DELETE("/app/api/me", { params: { query: { dryRun } } }))}
      onErased={leave}
      onClose={close}
    />
  );
  return <DialogButton dialog={dialog}>{t`Delete my account`}</DialogButton>;
}

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMutation } from "@tanstack/react-query";
import { api, reply } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Icon } from "../../platform/ui/Icon.tsx";
import { toastFailure } from "../../platform/ui/Toast.tsx";
import type { Me } from "../account/session.ts";
import type { Account } from "./accounts.ts";
import "./SuperPowersBanner.css";

const PATH = "/app/api/admin/view-as";

/** Loads a new document, so that nothing of the one account stays in memory for the other. */
function useChangeOfAccount(call: () => Promise<unknown>, destination: string) {
  return useMutation({ mutationFn: call, onError: toastFailure, onSuccess: () => location.assign(destination) });
}

export function ViewAsButton({ account: { id, email, name } }: { account: Account }) {
  const view = useChangeOfAccount(() => reply(api.POST(PATH, { body: { userId: id } })), "/");
  return (
    <Button
      small
      aria-label={t`View as ${{ name: email ?? name }}`}
      busy={view.isPending}
      onClick={() => view.mutate()}
    >
      {t`View as`}
    </Button>
  );
}

export function ViewingBanner({ me: { name } }: { me: Me }) {
  const stop = useChangeOfAccount(() => reply(api.DELETE(PATH)), "/admin");
  return (
    <section className="super-powers" aria-label={t`Viewing as a student`}>
      <Icon name="bolt" />
      <p>
        <Trans>
          Viewing as <strong>{name}</strong>, read-only
        </Trans>
      </p>
      <Button small aria-label={t`Stop viewing`} busy={stop.isPending} onClick={() => stop.mutate()}>
        {t`Stop`}
      </Button>
    </section>
  );
}

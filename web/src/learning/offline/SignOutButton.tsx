import { plural, t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { type Me, signOut } from "../../identity/account/session.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toastFailure } from "../../platform/ui/Toast.tsx";
import { countAnswers } from "./device/holdings.ts";
import { send } from "./device/send.ts";
import { erase, owner, sittingsOf } from "./device/store.ts";

/** For so long, a sign-out waits for answers that are on their way. */
const LAST_TRY_MS = 3000;

interface SignOutButtonProps {
  me: Me;
  /** How many files of exams are still to be sent. They stay on the device. */
  unsentFiles(): number;
  /** Removes what other features keep on the device. */
  tidy(): Promise<unknown>;
}

/** Signing out clears the device, so it first sends what it can, and asks about the rest. */
export function SignOutButton({ me, unsentFiles, tidy }: SignOutButtonProps) {
  const [unsent, setUnsent] = useState(0);
  const [files, setFiles] = useState(0);
  const isKept = () => owner() === me.id;
  const leave = () => signOut("/sign-in", () => Promise.all([tidy(), isKept() && erase(me.id)]));
  const attempt = useMutation({
    async mutationFn() {
      if (!isKept()) return leave();
      await Promise.race([send(me.id).catch(() => {}), new Promise((resolve) => setTimeout(resolve, LAST_TRY_MS))]);
      const left = countAnswers(await sittingsOf(me.id));
      return left > 0 ? setUnsent(left) : leave();
    },
    onError: toastFailure,
  });
  return (
    <>
      <Button
        small
        busy={attempt.isPending}
        onClick={() => (unsentFiles() > 0 ? setFiles(unsentFiles()) : attempt.mutate())}
      >
        {t`Sign out`}
      </Button>
      {files > 0 && (
        <FormDialog
          title={t`Sign out before your files are sent?`}
          action={t`Sign out`}
          danger
          onSubmit={async () => {
            setFiles(0);
            attempt.mutate();
          }}
          onClose={() => setFiles(0)}
        >
          <p>
            {plural(
              { count: files },
              {
                one: "# file of your answers has not reached the server.",
                other: "# files of your answers have not reached the server.",
              },
            )}{" "}
            {t`Sending stops until you sign in again in this browser. A file counts only if it arrives before the results are released.`}
          </p>
        </FormDialog>
      )}
      {unsent > 0 && (
        <FormDialog
          title={t`Sign out and lose answers?`}
          action={t`Sign out`}
          danger
          onSubmit={leave}
          onClose={() => setUnsent(0)}
        >
          <p>
            {plural(
              { count: unsent },
              {
                one: "This device holds # answer that the server does not have yet.",
                other: "This device holds # answers that the server does not have yet.",
              },
            )}{" "}
            {t`Signing out clears the device, and that cannot be undone.`}
          </p>
        </FormDialog>
      )}
    </>
  );
}

import { t } from "@lingui/core/macro";
import { lazy, Suspense, useRef, useState } from "react";
import { teaches } from "../../identity/account/roles.ts";
import { type Me, useSite } from "../../identity/account/session.ts";
import { Button } from "../../platform/ui/Button.tsx";

const HelpPanel = lazy(() => import("./HelpPanel.tsx"));

/** The button in the top bar, and its panel. Once opened, the panel stays mounted and so keeps its conversation. */
export function Help({ me }: { me: Me }) {
  const [isOpen, setOpen] = useState<boolean>();
  const opener = useRef<HTMLButtonElement>(null);
  if (!useSite().data?.helpAssistant || !teaches(me) || me.launchedFrom) return null;

  function close() {
    setOpen(false);
    opener.current?.focus();
  }
  return (
    <>
      <Button
        ref={opener}
        variant="quiet"
        small
        icon="info"
        aria-expanded={Boolean(isOpen)}
        onClick={() => setOpen(!isOpen)}
      >
        {t`Help`}
      </Button>
      <Suspense>{isOpen !== undefined && <HelpPanel isOpen={isOpen} onClose={close} />}</Suspense>
    </>
  );
}

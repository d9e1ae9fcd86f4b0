import { t } from "@lingui/core/macro";
import { signInAddress } from "../../identity/account/next.ts";
import { useMe } from "../../identity/account/session.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";

/** Stands in for the settings that a launch's sign-in cannot reach. */
export function LaunchedCard({ platform }: { platform: string }) {
  const { name, email } = useMe();
  return (
    <Card
      title={t`Profile`}
      description={t`${platform} has signed you in as ${name}.`}
      action={email && <LinkButton href={signInAddress()}>{t`Sign in to Quizhall`}</LinkButton>}
    >
      <p>
        {email
          ? t`For your other courses, your password, your assistants and your data, sign in to Quizhall itself.`
          : t`You need no address and no password. To connect an assistant, or to get a copy of your data, ask an admin.`}
      </p>
    </Card>
  );
}

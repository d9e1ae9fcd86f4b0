import { t } from "@lingui/core/macro";
import { LmsLinksCard } from "../../edge/lms/LmsLinksCard.tsx";
import { useMe } from "../../identity/account/session.ts";
import { ConnectionsCard } from "../../identity/assistants/ConnectionsCard.tsx";
import { TokensCard } from "../../identity/tokens/TokensCard.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { DataCard } from "./DataCard.tsx";
import { LanguageCard } from "./LanguageCard.tsx";
import { LaunchedCard } from "./LaunchedCard.tsx";
import { PasswordCard } from "./PasswordCard.tsx";
import { ProfileCard } from "./ProfileCard.tsx";
import { SignOnCard } from "./SignOnCard.tsx";
import { StorageCard } from "./StorageCard.tsx";
import { TimeZoneCard } from "./TimeZoneCard.tsx";

export default function SettingsPage() {
  const { launchedFrom } = useMe();
  return (
    <Page title={t`Settings`}>
      {launchedFrom ? (
        <LaunchedCard platform={launchedFrom} />
      ) : (
        <>
          <ProfileCard />
          <PasswordCard />
          <SignOnCard />
        </>
      )}
      <LmsLinksCard />
      <LanguageCard />
      <TimeZoneCard />
      {!launchedFrom && (
        <>
          <ConnectionsCard />
          <TokensCard />
        </>
      )}
      <StorageCard />
      {!launchedFrom && <DataCard />}
    </Page>
  );
}

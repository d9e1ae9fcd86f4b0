import { ConnectionsCard } from "../assistants/ConnectionsCard.tsx";
import { TokensCard } from "../tokens/TokensCard.tsx";
import { Page } from "../ui/Page.tsx";
import { PasswordCard } from "./PasswordCard.tsx";
import { ProfileCard } from "./ProfileCard.tsx";

export default function SettingsPage() {
  return (
    <Page title="Settings">
      <ProfileCard />
      <PasswordCard />
      <ConnectionsCard />
      <TokensCard />
    </Page>
  );
}

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useMe } from "../../identity/account/session.ts";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { toast } from "../../platform/ui/Toast.tsx";

type LmsLink = Schemas["LmsLink"];

const LINKS_KEY = ["lms links"];

export function LmsLinksCard() {
  const me = useMe();
  const links = useQuery({ queryKey: LINKS_KEY, queryFn: () => reply(api.GET("/app/api/me/lms-links")) }).data ?? [];
  if (links.length === 0) return null;
  return (
    <Card title={t`Your LMS`} description={t`A click on a Quizhall activity there opens this account.`}>
      <List>
        {links.map((link) => (
          <Row
            key={link.id}
            title={link.platformName}
            actions={!link.isOnlyWayIn && !me.launchedFrom && <RemoveButton link={link} />}
          >
            {link.email}
          </Row>
        ))}
      </List>
      {links.some(({ isOnlyWayIn }) => isOnlyWayIn) && (
        <p className="muted small">
          {t`If you have another Quizhall account, you can move over to it: sign in to that one, then click an activity in your LMS.`}
        </p>
      )}
    </Card>
  );
}

function RemoveButton({ link: { id, platformName } }: { link: LmsLink }) {
  async function remove() {
    await reply(api.DELETE("/app/api/me/lms-links/{id}", byId(id)));
    toast(t`${platformName} no longer opens this account.`);
    await refresh(LINKS_KEY);
    document.querySelector("main")?.focus();
  }

  const dialog = (close: () => void) => (
    <FormDialog
      title={t`Remove the link to ${platformName}?`}
      action={t`Remove`}
      danger
      onSubmit={remove}
      onClose={close}
    >
      <p>
        {t`Browsers that it signed in are signed out. The classrooms that you joined from it go with your LMS account, and your work in them is kept. Your next click there offers to link again.`}
      </p>
    </FormDialog>
  );
  return (
    <DialogButton variant="danger" small aria-label={t`Remove the link to ${platformName}`} dialog={dialog}>
      {t`Remove`}
    </DialogButton>
  );
}

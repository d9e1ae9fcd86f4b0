import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { PlatformDialog } from "./PlatformDialog.tsx";
import { changed, type Platform } from "./platforms.ts";

const remove = ({ id }: Platform, dryRun: boolean) =>
  reply(api.DELETE("/app/api/admin/platforms/{id}", { params: { path: { id }, query: { dryRun } } }));

export function PlatformRow({ platform }: { platform: Platform }) {
  const { name, issuer, deploymentIds, classrooms } = platform;
  const [removal, setRemoval] = useState<Schemas["PlatformRemoval"]>();
  const actions = (
    <>
      <DialogButton
        small
        aria-label={t`Edit ${name}`}
        dialog={(close) => <PlatformDialog platform={platform} onClose={close} />}
      >
        {t`Edit`}
      </DialogButton>
      <ActionButton small aria-label={t`Remove ${name}`} action={() => remove(platform, true).then(setRemoval)}>
        {t`Remove`}
      </ActionButton>
      {removal && (
        <FormDialog
          title={t`Remove “${name}”?`}
          action={t`Remove platform`}
          danger
          onSubmit={() => changed(remove(platform, false)).then(() => toast(t`“${name}” is removed.`))}
          onClose={() => setRemoval(undefined)}
        >
          <p>{t`Its links stop working, its sign-ins end, and no more grades go to it. This cannot be undone.`}</p>
          <ul>
            <li>
              <Trans>Classrooms that are untied from it: {{ count: number(removal.classrooms) }}</Trans>
            </li>
            <li>
              <Trans>Accounts that it no longer signs in: {{ count: number(removal.accounts) }}</Trans>
            </li>
            <li>
              <Trans>
                Of those, accounts with no address to sign in with: {{ count: number(removal.accountsWithoutAddress) }}
              </Trans>
            </li>
          </ul>
          <p>{t`All accounts, classrooms, attempts and grades stay here.`}</p>
        </FormDialog>
      )}
    </>
  );
  return (
    <Row
      title={name}
      badges={deploymentIds.length === 0 && <Badge tone="warning">{t`No deployment`}</Badge>}
      actions={actions}
    >
      <span>{issuer}</span>
      <span>{plural({ count: classrooms }, { one: "# classroom", other: "# classrooms" })}</span>
    </Row>
  );
}

/** What the platform has asked for in its launches. */
export function Waiting({ platform, onAllowed }: { platform: Platform; onAllowed(): void }) {
  async function allow({ kind, value }: Schemas["Sighting"]) {
    await changed(
      reply(api.POST("/app/api/admin/platforms/{id}/allow", { ...byId(platform.id), body: { kind, value } })),
    );
    onAllowed();
    toast(t`“${{ name: value }}” is allowed.`);
  }

  return platform.waiting.map((sighting) => (
    <Notice key={`${sighting.kind} ${sighting.value}`} tone="warning">
      <div className="heading-row">
        <p>
          {sighting.kind === "deployment"
            ? t`“${{ name: platform.name }}” sent a launch from the deployment “${{ deployment: sighting.value }}”. Such launches are refused until you allow it.`
            : t`“${{ name: platform.name }}” keeps rosters and grades at ${{ host: sighting.value }}. Nothing is read or sent there until you allow it.`}
        </p>
        <ActionButton small aria-label={t`Allow ${{ name: sighting.value }}`} action={() => allow(sighting)}>
          {t`Allow`}
        </ActionButton>
      </div>
    </Notice>
  ));
}

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../../platform/api/client.ts";
import { queryClient } from "../../platform/api/queries.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { toolQuery } from "./platforms.ts";

async function rotate(atOnce: boolean) {
  const tool = await reply(api.POST("/app/api/admin/lti/keys", { body: { atOnce } }));
  queryClient.setQueryData(toolQuery.queryKey, tool);
  toast(
    tool.keys.at(-1)?.signs ? t`A new key signs from now on.` : t`A new key is published, and signs from tomorrow.`,
  );
}

function ReplaceDialog({ onClose }: { onClose(): void }) {
  return (
    <FormDialog
      title={t`Replace the key now?`}
      action={t`Replace key`}
      danger
      onSubmit={() => rotate(true)}
      onClose={onClose}
    >
      <p>{t`Every key is deleted, and a new one signs at once. This cannot be undone.`}</p>
      <p>{t`Until an LMS has fetched the new key, it may refuse grades and picked activities. Grades are sent again.`}</p>
    </FormDialog>
  );
}

export function Keys() {
  return (
    <Loaded query={useQuery(toolQuery)}>
      {({ keys }) =>
        keys.length === 0 ? (
          <p>{t`The first key is made when an LMS needs it.`}</p>
        ) : (
          <>
            <p>{t`A rotation interrupts nothing: the new key is published for a day before it signs.`}</p>
            <List>
              {keys.map(({ kid, signs, signsFrom, expiresAt }) => (
                <Row key={kid} title={<code>{kid}</code>} badges={signs && <Badge tone="success">{t`In use`}</Badge>}>
                  <span>
                    <Trans>
                      Signs from: <Time at={signsFrom} exact />
                    </Trans>
                  </span>
                  {expiresAt && (
                    <span>
                      <Trans>
                        Published until: <Time at={expiresAt} exact />
                      </Trans>
                    </span>
                  )}
                </Row>
              ))}
            </List>
            <div className="cluster">
              <ActionButton action={() => rotate(false)}>{t`Rotate key`}</ActionButton>
              <DialogButton
                dialog={(close) => <ReplaceDialog onClose={close} />}
              >{t`Replace a leaked key`}</DialogButton>
            </div>
          </>
        )
      }
    </Loaded>
  );
}

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { api, reply } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog } from "../../platform/ui/Dialog.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { OlderButton, useEntries } from "./entries.tsx";
import { sentence } from "./sentences.ts";

interface Credential {
  of: "tokens" | "connections";
  id: number;
  name: string;
}

export function LastUse({ at }: { at: string | null | undefined }) {
  if (!at) return <span>{t`Never used`}</span>;
  return (
    <span>
      <Trans>
        Last used <Time at={at} />
      </Trans>
    </span>
  );
}

export function ActivityButton(credential: Credential) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button small aria-label={t`Activity of ${{ name: credential.name }}`} onClick={() => setOpen(true)}>
        {t`Activity`}
      </Button>
      {isOpen && (
        <Dialog title={t`What “${{ name: credential.name }}” did`} onClose={() => setOpen(false)}>
          <Activity {...credential} />
        </Dialog>
      )}
    </>
  );
}

function Activity({ of, id }: Credential) {
  const entries = useEntries([of, id], (query) =>
    reply(api.GET(`/app/api/me/${of}/{id}/activity`, { params: { path: { id }, query } })),
  );
  return (
    <Loaded query={entries}>
      {(rows) =>
        rows.length === 0 ? (
          <EmptyState icon="search" title={t`It has changed nothing`}>
            {t`Each change that it makes is listed here. Reading leaves no entry.`}
          </EmptyState>
        ) : (
          <>
            <List>
              {rows.map((entry) => (
                <li key={entry.id} className="heading-row small">
                  <span>{sentence(entry)}</span>
                  <span className="muted">
                    <Time at={entry.happenedAt} exact />
                  </span>
                </li>
              ))}
            </List>
            <OlderButton entries={entries} />
          </>
        )
      }
    </Loaded>
  );
}

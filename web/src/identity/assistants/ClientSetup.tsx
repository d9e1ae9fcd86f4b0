import { t } from "@lingui/core/macro";
import { useState } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { Choices } from "../../platform/ui/Choices.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { Tabs } from "../../platform/ui/Tabs.tsx";
import { teaches } from "../account/roles.ts";
import { useMe } from "../account/session.ts";
import { AUDIENCES, type Audience } from "./audiences.ts";
import { clientGuides, endpointOf } from "./clients.ts";

const CHOICES = (["study", "teaching"] as const).map((value) => ({ value, label: AUDIENCES[value].name }));

export function ClientSetup({ site, token }: { site: Schemas["Site"]; token?: string }) {
  const me = useMe();
  const [audience, setAudience] = useState<Audience>("study");
  const { purpose } = AUDIENCES[audience];
  const endpoint = endpointOf(site, audience);
  const tabs = clientGuides(endpoint, token).map(({ client, steps, note }) => ({
    title: client,
    content: (
      <div className="stack">
        {steps.map(({ label, text }) => (
          <Snippet key={label} label={label}>
            {text}
          </Snippet>
        ))}
        {note && <p className="small">{note}</p>}
      </div>
    ),
  }));
  return (
    <>
      {teaches(me) && (
        <Choices
          legend={t`Tools`}
          inline
          choices={CHOICES}
          value={audience}
          onChange={setAudience}
          hint={token ? `${purpose} ${t`The token works with both sets.`}` : purpose}
        />
      )}
      <Snippet label={t`MCP address`}>{endpoint.url}</Snippet>
      <Tabs label={t`Client`} tabs={tabs} />
    </>
  );
}

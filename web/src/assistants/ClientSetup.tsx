import type { Schemas } from "../api/client.ts";
import { Snippet } from "../ui/Snippet.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { clientGuides } from "./clients.ts";

export function ClientSetup({ site, token }: { site: Schemas["Site"]; token?: string }) {
  const tabs = clientGuides(site, token).map(({ client, steps, note }) => ({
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
      <Snippet label="MCP address">{site.mcpUrl}</Snippet>
      <Tabs label="Client" tabs={tabs} />
    </>
  );
}

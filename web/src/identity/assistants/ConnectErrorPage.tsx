import { useSearchParams } from "wouter";
import { Card } from "../../platform/ui/Card.tsx";
import { Page } from "../../platform/ui/Page.tsx";

const BAD_REQUEST = {
  problem: "Its request was incomplete or malformed.",
  advice: "Start connecting again from the assistant.",
};

const REASONS = new Map([
  [
    "unknown_client",
    {
      problem: "This server does not know the assistant. Its registration may have lapsed.",
      advice: "Remove Quizhall from the assistant’s settings, and add it again.",
    },
  ],
  [
    "bad_redirect",
    {
      problem: "It asked to send your access to an address that it has not registered.",
      advice: "If you started this yourself, remove Quizhall from the assistant’s settings and add it again.",
    },
  ],
  [
    "client_document",
    {
      problem: "The document that describes the assistant could not be fetched, or cannot be trusted.",
      advice:
        "Try again in a moment. If it fails again, whoever runs this server may have to allow the assistant’s site.",
    },
  ],
]);

export default function ConnectErrorPage() {
  const [search] = useSearchParams();
  const { problem, advice } = REASONS.get(search.get("reason") ?? "") ?? BAD_REQUEST;
  return (
    <Page title="The assistant cannot connect" lead="Nothing was shared with it." width="narrow">
      <Card>
        <p>{problem}</p>
        <p>{advice}</p>
        <p className="muted small">
          <a href="/docs/assistants">The manual</a> has the steps for each client.
        </p>
      </Card>
    </Page>
  );
}

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useSearchParams } from "wouter";
import { Card } from "../../platform/ui/Card.tsx";
import { Page } from "../../platform/ui/Page.tsx";

const FOR_ITS_MAKERS = t`Update the assistant, or connect it with a token. Its makers will want this message.`;

/** Anyone can make a link to this page, so it shows nothing from the address but a host's name. */
function explain(reason: string | null, host: string | undefined): { problem: string; advice: string } {
  switch (reason) {
    case "unknown_client":
      return {
        problem: t`This server does not know the assistant. Its registration may have lapsed.`,
        advice: t`Remove Quizhall from the assistant’s settings, and add it again.`,
      };
    case "bad_redirect":
      return {
        problem: t`It asked to send your access to an address that it has not registered.`,
        advice: t`If you started this yourself, remove Quizhall from the assistant’s settings and add it again.`,
      };
    case "client_host":
      return {
        problem: host
          ? t`The assistant describes itself at ${host}, which this server is not set up to trust.`
          : t`The assistant describes itself at another site, which this server is not set up to trust.`,
        advice: t`If you started this yourself, ask whoever runs this server to add that host to QUIZ_OAUTH_CLIENT_HOSTS, or connect with a token.`,
      };
    case "client_document":
      return {
        problem: host
          ? t`The document at ${host} that describes the assistant could not be fetched, or cannot be used.`
          : t`The document at another site that describes the assistant could not be fetched, or cannot be used.`,
        advice: t`Try again in a moment. The server’s log has the cause. A server that cannot reach the internet needs QUIZ_OAUTH_CLIENT_DOCUMENTS=off.`,
      };
    case "invalid_target":
      return {
        problem: t`It asked for an address that is not one of this server’s MCP addresses (invalid_target).`,
        advice: t`Give the assistant the address that Settings shows under Connect an assistant.`,
      };
    case "invalid_scope":
      return {
        problem: t`It asked for the scope api, and an assistant can have only quiz or quiz:read (invalid_scope).`,
        advice: t`Change the scope in the assistant’s settings, and connect again.`,
      };
    case "pkce_required":
      return { problem: t`Its request had no PKCE code_challenge with the method S256.`, advice: FOR_ITS_MAKERS };
    case "unsupported_response_type":
      return { problem: t`Its request did not have the response_type code.`, advice: FOR_ITS_MAKERS };
    default:
      return {
        problem: t`Its request was incomplete or malformed.`,
        advice: t`Start connecting again from the assistant.`,
      };
  }
}

export default function ConnectErrorPage() {
  const [search] = useSearchParams();
  const host = /^[\w.-]{1,200}$/.exec(search.get("host") ?? "")?.[0];
  const { problem, advice } = explain(search.get("reason"), host);
  return (
    <Page title={t`The assistant cannot connect`} lead={t`Nothing was shared with it.`} width="narrow">
      <Card>
        <p>{problem}</p>
        <p>{advice}</p>
        <p className="muted small">
          <Trans>
            <a href="/docs/assistants">The manual</a> has the steps for each client.
          </Trans>
        </p>
      </Card>
    </Page>
  );
}

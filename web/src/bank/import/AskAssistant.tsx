import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { ConnectDialog } from "../../identity/assistants/ConnectDialog.tsx";
import { api, reply } from "../../platform/api/client.ts";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import type { Pool } from "../pools/pools.ts";

const FAITHFULLY = t`Keep their wording and their right answers exactly. Where no right answer is given, ask me and do not guess.`;

/** What to do with questions that no reader takes. */
export function AskAssistant({ pool }: { pool: Pool | undefined }) {
  const connections = useQuery({
    queryKey: ["connections", "live"],
    queryFn: () => reply(api.GET("/app/api/me/connections")),
    retry: false,
  });
  if (connections.isPending) return <div aria-busy="true" />;
  const connected = connections.data?.[0];
  const request = pool
    ? t`Add the attached questions to my Quizhall quiz “${{ name: pool.name }}” (${{ slug: pool.slug }}).`
    : t`Put the attached questions into a new Quizhall quiz.`;
  return (
    <Disclosure summary={t`Have an assistant convert it`} startsOpen>
      <p>
        {connected
          ? t`${{ clientName: connected.clientName }} is connected. Attach your questions to a chat with it, and send this request.`
          : t`An AI assistant can read most files and add the questions for you. Once it is connected, attach them to a chat and send this request.`}
      </p>
      <Snippet label={t`Request`}>{`${request} ${FAITHFULLY}`}</Snippet>
      {!connected && (
        <div className="cluster">
          <DialogButton icon="plug" dialog={(close) => <ConnectDialog onClose={close} />}>
            {t`Connect an assistant`}
          </DialogButton>
        </div>
      )}
    </Disclosure>
  );
}

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { number } from "../../platform/language/format.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { NewTokenDialog } from "./NewTokenDialog.tsx";
import { SecretDialog } from "./SecretDialog.tsx";
import { isLive, type Token, TokenRow } from "./TokenRow.tsx";

const TOKENS_KEY = ["tokens"];

export function TokensCard() {
  const tokens = useQuery({ queryKey: TOKENS_KEY, queryFn: () => reply(api.GET("/app/api/me/tokens")) });
  const heading = useRef<HTMLHeadingElement>(null);
  const [isCreating, setCreating] = useState(false);
  const [created, setCreated] = useState<Schemas["CreatedToken"]>();

  function onCreated(token: Schemas["CreatedToken"]) {
    setCreating(false);
    setCreated(token);
    refresh(TOKENS_KEY);
  }

  async function onRevoked() {
    await refresh(TOKENS_KEY);
    heading.current?.focus();
  }

  const rows = (tokens: Token[]) => (
    <List>
      {tokens.map((token) => (
        <TokenRow key={token.id} token={token} onRevoked={onRevoked} />
      ))}
    </List>
  );

  return (
    <Card
      title={t`Personal tokens`}
      description={t`A token lets one assistant or script act as you. Its access is fixed when you make it.`}
      headingRef={heading}
      action={
        <Button icon="plus" onClick={() => setCreating(true)}>
          {t`New token`}
        </Button>
      }
    >
      <Loaded query={tokens}>
        {(tokens) => {
          const live = tokens.filter(isLive);
          const ended = tokens.filter((token) => !isLive(token));
          return (
            <>
              {live.length > 0 ? (
                rows(live)
              ) : (
                <EmptyState icon="key" title={t`No active tokens`}>
                  {t`Make one for a script, or for an assistant that cannot sign in through the browser.`}
                </EmptyState>
              )}
              {ended.length > 0 && (
                <Disclosure summary={t`Revoked or expired (${{ count: number(ended.length) }})`}>
                  {rows(ended)}
                </Disclosure>
              )}
            </>
          );
        }}
      </Loaded>
      {isCreating && <NewTokenDialog onCreated={onCreated} onClose={() => setCreating(false)} />}
      {created && <SecretDialog created={created} onClose={() => setCreated(undefined)} />}
    </Card>
  );
}

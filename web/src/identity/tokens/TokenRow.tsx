import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { serverNow } from "../../platform/api/clock.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { AccessBadge } from "../account/access.tsx";
import { ActivityButton, LastUse } from "../audit/Activity.tsx";

export type Token = Schemas["Token"];

export const isLive = ({ revokedAt, expiresAt }: Token) =>
  !revokedAt && (!expiresAt || Date.parse(expiresAt) > serverNow());

interface TokenProps {
  token: Token;
  onRevoked(): void;
}

export function TokenRow({ token, onRevoked }: TokenProps) {
  return (
    <Row
      title={token.name}
      badges={<AccessBadge scope={token.scope} />}
      actions={
        <>
          <ActivityButton of="tokens" id={token.id} name={token.name} />
          {isLive(token) && <RevokeButton token={token} onRevoked={onRevoked} />}
        </>
      }
    >
      <code>{token.prefix}…</code>
      <LastUse at={token.lastUsedAt} />
      <Ending token={token} />
    </Row>
  );
}

function Ending({ token }: { token: Token }) {
  const at = token.revokedAt ?? token.expiresAt;
  if (!at) return <span>{t`Never expires`}</span>;
  if (token.revokedAt)
    return (
      <span>
        <Trans>
          Revoked <Time at={at} />
        </Trans>
      </span>
    );
  return (
    <span>
      {isLive(token) ? (
        <Trans>
          Expires <Time at={at} />
        </Trans>
      ) : (
        <Trans>
          Expired <Time at={at} />
        </Trans>
      )}
    </span>
  );
}

/** It asks first because there can be no undo: the server no longer honours that secret. */
function RevokeButton({ token, onRevoked }: TokenProps) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);

  async function revoke() {
    await reply(api.DELETE("/app/api/me/tokens/{id}", byId(token.id)));
    close();
    toast(t`“${{ name: token.name }}” is revoked.`);
    onRevoked();
  }

  return (
    <>
      <Button variant="danger" small aria-label={t`Revoke ${{ name: token.name }}`} onClick={() => setAsking(true)}>
        {t`Revoke`}
      </Button>
      {isAsking && (
        <Dialog title={t`Revoke “${{ name: token.name }}”?`} onClose={close}>
          <Form onSubmit={revoke}>
            <p>{t`Whatever uses this token stops working at once. A revoked token cannot be brought back.`}</p>
            <DialogActions>
              <Button onClick={close}>{t({ message: "Keep it", context: "token" })}</Button>
              <SubmitButton variant="danger">{t`Revoke token`}</SubmitButton>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </>
  );
}

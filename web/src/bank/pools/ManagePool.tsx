import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, byId, reply } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { forgetPool, type Pool, refreshPools } from "./pools.ts";
import { restore } from "./restore.ts";
import { toastWithUndo } from "./undo.ts";

export function ManagePool({ pool }: { pool: Pool }) {
  const [, navigate] = useLocation();

  async function rename({ text }: Fields) {
    await reply(api.PATCH("/app/api/pools/{id}", { ...byId(pool.id), body: { name: text("name") } }));
    await refreshPools();
    toast(t`The quiz is renamed.`);
  }

  const deletion = useMutation({
    mutationFn: () => reply(api.DELETE("/app/api/pools/{id}", byId(pool.id))),
    onSuccess({ trashId }) {
      navigate("/", { replace: true });
      forgetPool(pool.id);
      toastWithUndo(t`“${{ name: pool.name }}” is in the trash.`, () => restore(trashId));
    },
    onError: toastFailure,
  });

  const { slug } = pool;
  const slugHint = (
    <Trans>
      Scripts and assistants go on knowing it as <code>{slug}</code>.
    </Trans>
  );
  return (
    <>
      <Card title={t`Rename`}>
        <Form onSubmit={rename}>
          <TextField label={t`Name`} name="name" defaultValue={pool.name} hint={slugHint} autoComplete="off" required />
          <div className="cluster">
            <SubmitButton>{t`Rename`}</SubmitButton>
          </div>
        </Form>
      </Card>
      <Card
        title={t`Delete`}
        description={
          pool.isShared
            ? t`It waits in the trash for 30 days. Those it is shared with lose it too.`
            : t`It waits in the trash for 30 days.`
        }
        action={
          <Button variant="danger" icon="trash" busy={deletion.isPending} onClick={() => deletion.mutate()}>
            {t`Delete quiz`}
          </Button>
        }
      />
    </>
  );
}

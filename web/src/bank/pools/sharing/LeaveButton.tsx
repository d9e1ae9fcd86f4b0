import { t } from "@lingui/core/macro";
import { useState } from "react";
import { useLocation } from "wouter";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { forgetPool, type Pool, refreshPools } from "../pools.ts";
import { type Member, unshare } from "./members.ts";

function whatStays({ ownerName }: Pool, { courseRole }: Member): string {
  if (courseRole === "reader") return t`You keep the role of reader, through a course that it is linked to.`;
  if (courseRole) return t`You keep the role of contributor, through a course that it is linked to.`;
  return t`You will not see it again unless ${ownerName} shares it anew. What you copied from it stays yours.`;
}

/** It asks first because there can be no undo: only an owner can let someone back in. */
export function LeaveButton({ pool, member }: { pool: Pool; member: Member }) {
  const [, navigate] = useLocation();
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);

  async function leave() {
    const { courseRole } = await unshare(pool.id, member.id);
    if (courseRole) {
      await refreshPools();
      return toast(
        courseRole === "reader"
          ? t`You have left, but keep the role of reader through a course that this quiz is linked to.`
          : t`You have left, but keep the role of contributor through a course that this quiz is linked to.`,
      );
    }
    navigate("/", { replace: true });
    forgetPool(pool.id);
    toast(t`You have left “${{ name: pool.name }}”.`);
  }

  return (
    <>
      <Button variant="danger" small onClick={() => setAsking(true)}>
        {t`Leave`}
      </Button>
      {isAsking && (
        <Dialog title={t`Leave “${{ name: pool.name }}”?`} onClose={close}>
          <Form onSubmit={leave}>
            <p>{whatStays(pool, member)}</p>
            <DialogActions>
              <Button onClick={close}>{t`Stay`}</Button>
              <SubmitButton variant="danger">{t`Leave quiz`}</SubmitButton>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </>
  );
}

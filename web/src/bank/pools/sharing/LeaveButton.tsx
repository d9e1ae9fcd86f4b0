import { useState } from "react";
import { useLocation } from "wouter";
import { useMe } from "../../../identity/account/session.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { forgetPool, type Pool } from "../pools.ts";
import { unshare } from "./members.ts";

/** It asks first because there can be no undo: only an owner can let someone back in. */
export function LeaveButton({ pool }: { pool: Pool }) {
  const me = useMe();
  const [, navigate] = useLocation();
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);

  async function leave() {
    await unshare(pool.id, me.id);
    navigate("/", { replace: true });
    forgetPool(pool.id);
    toast(`You have left “${pool.name}”.`);
  }

  return (
    <>
      <Button variant="danger" small onClick={() => setAsking(true)}>
        Leave
      </Button>
      {isAsking && (
        <Dialog title={`Leave “${pool.name}”?`} onClose={close}>
          <Form onSubmit={leave}>
            <p>
              You will not see it again unless {pool.ownerName} shares it anew. What you copied from it stays yours.
            </p>
            <DialogActions>
              <Button onClick={close}>Stay</Button>
              <SubmitButton variant="danger">Leave quiz</SubmitButton>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </>
  );
}

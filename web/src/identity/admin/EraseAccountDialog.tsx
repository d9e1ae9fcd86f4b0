import { t } from "@lingui/core/macro";
import { useState } from "react";
import { api, reply } from "../../platform/api/client.ts";
import { ME_KEY, refresh } from "../../platform/api/queries.ts";
import { SelectField } from "../../platform/ui/Field.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import type { Erasure } from "../erasure/Consequences.tsx";
import { ErasureDialog } from "../erasure/ErasureDialog.tsx";
import { ACCOUNTS_KEY, type Account, useAccounts } from "./accounts.ts";

export function EraseAccountDialog({ account, onClose }: { account: Account; onClose(): void }) {
  const { id, name, email } = account;
  const [successorId, setSuccessorId] = useState<number>();
  const teachers = (useAccounts().data ?? []).filter(
    (other) => other.id !== id && other.role !== "student" && !other.disabledAt,
  );
  const option = (teacher: Account): [string, string] => [
    String(teacher.id),
    teacher.email ? `${teacher.name} (${teacher.email})` : teacher.name,
  ];

  async function onErased({ finished }: Erasure) {
    toast(finished ? t`${name} is erased.` : t`The account of ${name} is gone. The server is still deleting the rest.`);
    // The account may be the admin's own.
    await Promise.all([refresh(ACCOUNTS_KEY), refresh(ME_KEY)]);
  }

  return (
    <ErasureDialog
      title={t`Erase ${name}?`}
      action={t`Erase`}
      first={t`The account ${{ name: email ?? name }}, with its name, sign-ins and tokens`}
      about={[id, successorId]}
      request={(dryRun) =>
        reply(api.DELETE("/app/api/admin/users/{id}", { params: { path: { id }, query: { dryRun, successorId } } }))
      }
      onErased={onErased}
      onClose={onClose}
    >
      {({ courses, sharedQuizzes }) =>
        courses.length + sharedQuizzes.length > 0 && (
          <SelectField
            label={t`Successor`}
            name="successorId"
            hint={t`A course or a quiz that has another owner stays with that owner.`}
            value={successorId ?? ""}
            onChange={({ target }) => setSuccessorId(Number(target.value) || undefined)}
            options={[["", t`As listed above`], ...teachers.map(option)]}
          />
        )
      }
    </ErasureDialog>
  );
}

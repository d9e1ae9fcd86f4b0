import { plural, t } from "@lingui/core/macro";
import { Link } from "wouter";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { gradingAddress } from "../evaluations.ts";

export const openFlagsOf = async (id: number) =>
  (await reply(api.GET("/app/api/evaluations/{id}/marking", byId(id)))).flags.length;

interface OpenFlagsProps {
  evaluationId: number;
  flags: number;
  onRelease(): Promise<unknown>;
  onClose(): void;
}

export function OpenFlagsDialog({ evaluationId, flags, onRelease, onClose }: OpenFlagsProps) {
  return (
    <FormDialog title={t`Release with open flags?`} action={t`Release anyway`} onSubmit={onRelease} onClose={onClose}>
      <p>
        {plural(
          { count: flags },
          {
            one: "# flag is still open: someone asked an owner to look at that answer.",
            other: "# flags are still open: someone asked an owner to look at those answers.",
          },
        )}{" "}
        {t`Students do not see flags.`}
      </p>
      <p>
        <Link href={gradingAddress(evaluationId)} onClick={onClose}>
          {t`See the flags`}
        </Link>
      </p>
    </FormDialog>
  );
}

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "wouter";
import { SignedIn } from "../../identity/account/SignedIn.tsx";
import { api, byId, hasStatus, reply } from "../../platform/api/client.ts";
import { Page } from "../../platform/ui/Page.tsx";
import { Found } from "../../platform/ui/SectionedPage.tsx";
import { AccountStep } from "./AccountStep.tsx";
import { PickStep } from "./PickStep.tsx";
import { TieStep } from "./TieStep.tsx";

export default function ArrivalPage() {
  const id = Number(useParams().id);
  const arrival = useQuery({
    queryKey: ["arrival", id],
    queryFn: () => reply(api.GET("/app/api/lms/arrivals/{id}", byId(id))),
    staleTime: Infinity,
  });
  if (hasStatus(arrival.error, 410)) {
    return (
      <Page
        title={t`This visit has ended`}
        lead={t`It waited too long, or it began in another browser. Go back to your LMS, and click again.`}
        width="narrow"
      />
    );
  }
  return (
    <Found query={arrival}>
      {(arrival) =>
        arrival.step === "account" ? (
          <AccountStep id={id} arrival={arrival} />
        ) : (
          <SignedIn>
            {arrival.classroomId === null ? (
              <TieStep id={id} arrival={arrival} />
            ) : (
              <PickStep id={id} arrival={arrival} classroomId={arrival.classroomId} />
            )}
          </SignedIn>
        )
      }
    </Found>
  );
}

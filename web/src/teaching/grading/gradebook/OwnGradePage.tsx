import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "wouter";
import { api, byId, hasStatus, reply } from "../../../platform/api/client.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { Calculation } from "./Calculation.tsx";

const TITLE = t`Your course grade`;

export default function OwnGradePage() {
  const id = Number(useParams().id);
  const own = useQuery({
    queryKey: ["own-grade", id],
    queryFn: () => reply(api.GET("/app/api/me/classrooms/{id}/grade", byId(id))),
    gcTime: 0,
  });
  if (hasStatus(own.error, 403)) {
    return (
      <Page title={TITLE}>
        <EmptyState icon="hidden" title={t`Nothing to show yet`}>
          {own.error?.message}
        </EmptyState>
      </Page>
    );
  }
  return (
    <Found query={own}>
      {(calculation) => (
        <Page
          title={TITLE}
          lead={t`It is made from the results released so far in ${{ classroom: calculation.classroomName }}.`}
        >
          <Card>
            <Calculation calculation={calculation} />
          </Card>
        </Page>
      )}
    </Found>
  );
}

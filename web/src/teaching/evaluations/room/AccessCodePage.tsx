import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import type { CSSProperties } from "react";
import { useParams, useSearchParams } from "wouter";
import { useSite } from "../../../identity/account/session.ts";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { FullScreenButton } from "../../../platform/ui/FullScreenButton.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { lobbyAddress } from "../../exam/exam.ts";
import { type Evaluation, evaluationAddress, evaluationQuery } from "../evaluations.ts";
import { exceptionsQuery, keyOf } from "../sittings/sittings.ts";
import "./room.css";

/** A colleague may change the code while it is on the wall. */
const REFRESH_MS = 10_000;

/** One access code, for a projector. */
export default function AccessCodePage() {
  const id = Number(useParams().id);
  const sitting = useSearchParams()[0].get("sitting");
  const evaluation = useQuery({ ...evaluationQuery(id), refetchInterval: REFRESH_MS });
  return (
    <Found query={evaluation}>
      {(evaluation) =>
        sitting === null ? (
          <Projected evaluation={evaluation} code={evaluation.accessCode} />
        ) : (
          <OfSitting evaluation={evaluation} sitting={sitting} />
        )
      }
    </Found>
  );
}

function OfSitting({ evaluation, sitting }: { evaluation: Evaluation; sitting: string }) {
  const exceptions = useQuery({ ...exceptionsQuery(evaluation.id), refetchInterval: REFRESH_MS });
  return (
    <Found query={exceptions}>
      {(exceptions) => {
        const own = exceptions.find((exception) => keyOf(exception) === sitting);
        return <Projected evaluation={evaluation} code={own?.accessCode} group={own?.group} />;
      }}
    </Found>
  );
}

interface ProjectedProps {
  evaluation: Evaluation;
  code?: string | null;
  group?: string | null;
}

function Projected({ evaluation: { id, title }, code, group }: ProjectedProps) {
  const site = useSite().data?.publicUrl;
  const controls = (
    <div className="cluster">
      <FullScreenButton />
      <LinkButton small href={evaluationAddress(id, "live")}>
        {t`Back to Live`}
      </LinkButton>
    </div>
  );
  return (
    <div className="room-projector">
      <Page title={title} lead={group && t`For ${group}`} action={controls}>
        {code ? (
          <div className="room-code">
            <p className="muted">{t`Access code`}</p>
            <strong dir="auto" style={{ "--characters": code.length } as CSSProperties}>
              {code}
            </strong>
            {site && <p className="muted">{new URL(site).host + lobbyAddress(id)}</p>}
          </div>
        ) : (
          <EmptyState icon="key" title={t`No access code`}>
            {t`This sitting has no code of its own. You can give it one in the settings.`}
          </EmptyState>
        )}
      </Page>
    </div>
  );
}

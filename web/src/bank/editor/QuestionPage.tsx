import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ComponentType, createContext, type ReactNode, use } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { listAddress } from "../pools/questions/bookmark.ts";
import type { Question } from "./work.ts";

/** Lets a layer above the bank put a button of its own in the heading of a saved question. */
export const ExtraAction = createContext<ComponentType<{ question: Question }>>(() => null);

interface QuestionPageProps {
  title: string;
  pool: Schemas["Pool"];
  question: Question | null;
  actions: ReactNode;
  children: ReactNode;
}

export function QuestionPage({ title, pool, question, actions, children }: QuestionPageProps) {
  const Extra = use(ExtraAction);
  const quiz = pool.name;
  const lead = (
    <span className="cluster">
      <span>
        <Trans>
          In <Link href={listAddress(pool.id)}>{quiz}</Link>
        </Trans>
      </span>
      {question?.published && (
        <Badge tone="success">
          <Trans>Version {{ version: question.version }}</Trans>
        </Badge>
      )}
      {question?.draft && <Badge tone="warning">{t`Draft`}</Badge>}
    </span>
  );
  const action = (
    <div className="cluster">
      {question && <Extra question={question} />}
      {actions}
    </div>
  );
  return (
    <Page title={title} lead={lead} action={action} width="wide">
      {children}
    </Page>
  );
}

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
  const lead = (
    <span className="cluster">
      <span>
        In <Link href={listAddress(pool.id)}>{pool.name}</Link>
      </span>
      {question?.published && <Badge tone="success">Version {question.version}</Badge>}
      {question?.draft && <Badge tone="warning">Draft</Badge>}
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

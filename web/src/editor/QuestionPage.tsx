import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/client.ts";
import { PollButton } from "../polls/PollButton.tsx";
import { listAddress } from "../pools/questions/bookmark.ts";
import { Badge } from "../ui/Badge.tsx";
import { Page } from "../ui/Page.tsx";
import type { Question } from "./work.ts";

interface QuestionPageProps {
  title: string;
  pool: Schemas["Pool"];
  question: Question | null;
  actions: ReactNode;
  children: ReactNode;
}

export function QuestionPage({ title, pool, question, actions, children }: QuestionPageProps) {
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
      {question && <PollButton question={question} />}
      {actions}
    </div>
  );
  return (
    <Page title={title} lead={lead} action={action} width="wide">
      {children}
    </Page>
  );
}

import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/client.ts";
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
  return (
    <Page title={title} lead={lead} action={<div className="cluster">{actions}</div>} width="wide">
      {children}
    </Page>
  );
}

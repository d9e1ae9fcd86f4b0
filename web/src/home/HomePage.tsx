import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { useMe, useSite } from "../account/session.ts";
import { api, reply } from "../api/client.ts";
import { ConnectDialog } from "../assistants/ConnectDialog.tsx";
import { count } from "../text/count.ts";
import { Button } from "../ui/Button.tsx";
import { Card } from "../ui/Card.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { List, Row } from "../ui/List.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Page } from "../ui/Page.tsx";

export default function HomePage() {
  const quizzes = useQuery({ queryKey: ["quizzes"], queryFn: () => reply(api.GET("/api/v1/quizzes")) });
  const [isConnecting, setConnecting] = useState(false);
  const connect = (
    <Button variant="primary" icon="plug" onClick={() => setConnecting(true)}>
      Connect an assistant
    </Button>
  );

  return (
    <Page title="Your quizzes" action={quizzes.data?.length ? connect : undefined}>
      <PasswordReminder />
      <Card>
        <Loaded query={quizzes}>
          {(quizzes) =>
            quizzes.length === 0 ? (
              <EmptyState icon="cards" title="No quizzes yet" action={connect}>
                Ask an AI assistant to write one on any subject, or <a href="/docs/">load a file of questions</a>.
              </EmptyState>
            ) : (
              <List>
                {quizzes.map((quiz) => (
                  <Row key={quiz.id} title={quiz.label}>
                    <span>{count(quiz.question_count, "question")}</span>
                    <code>{quiz.name}</code>
                  </Row>
                ))}
              </List>
            )
          }
        </Loaded>
      </Card>
      {isConnecting && <ConnectDialog onClose={() => setConnecting(false)} />}
    </Page>
  );
}

function PasswordReminder() {
  const me = useMe();
  const site = useSite().data;
  if (me.hasPassword || me.credential !== "browser" || site?.singleSignOn !== false) return null;
  return (
    <Notice tone="accent">
      <Link href="/settings">Set a password</Link>, so that you can sign in again without a new link.
    </Notice>
  );
}

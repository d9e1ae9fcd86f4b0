import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Redirect } from "wouter";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { signInAddress } from "./next.ts";
import { type Me, MeContext, useVisitor } from "./session.ts";

interface SignedInProps {
  /** Open mode acts as the first account without a sign-in, which is enough for quizzes and for nothing else. */
  orOpenMode?: boolean;
  /** The page does what the sign-in of an LMS’s launch may not. */
  notByLaunch?: boolean;
  /** Who was signed in last, for a page that works until the server can say. */
  whileAway?: Me;
  children: ReactNode;
}

/** Only spares people a page of refusals: the server decides what anyone may do. */
export function SignedIn({ orOpenMode, notByLaunch, whileAway, children }: SignedInProps) {
  const { data = whileAway, error, refetch } = useVisitor();
  return (
    <Loaded query={{ data, error, refetch }}>
      {(me) => {
        if (!me || (notByLaunch && me.launchedFrom)) return <Redirect to={signInAddress()} replace />;
        if (me.credential === "open" && !orOpenMode) return <SignInNeeded me={me} />;
        return <MeContext value={me}>{children}</MeContext>;
      }}
    </Loaded>
  );
}

function SignInNeeded({ me }: { me: Me }) {
  return (
    <Page title={t`This page needs a sign-in`} width="narrow">
      <Card>
        <p>
          {t`The server is in open mode, which opens your quizzes to whoever reaches it. Settings, tokens and administration stay behind a sign-in.`}
        </p>
        {me.hasPassword && (
          <LinkButton variant="primary" href={signInAddress()}>
            {t`Sign in`}
          </LinkButton>
        )}
        <p>{t`To sign in without a password, run this on the server and open the link that it prints.`}</p>
        <Snippet label={t`Command`}>{`quiz user link ${me.email}`}</Snippet>
      </Card>
    </Page>
  );
}

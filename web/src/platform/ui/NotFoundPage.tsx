import { t } from "@lingui/core/macro";
import { LinkButton } from "./Button.tsx";
import { Page } from "./Page.tsx";

export function NotFoundPage() {
  return (
    <Page
      title={t`Page not found`}
      lead={t`The address may be mistyped, or the page may not be yours to see.`}
      width="narrow"
    >
      <div className="cluster">
        <LinkButton variant="primary" href="/">
          {t`Go to your quizzes`}
        </LinkButton>
      </div>
    </Page>
  );
}

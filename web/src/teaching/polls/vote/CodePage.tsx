import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import { Card } from "../../../platform/ui/Card.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";

export default function CodePage() {
  return <CodeForm />;
}

/** `unknown` is a code that was tried, and led to no poll. */
export function CodeForm({ unknown }: { unknown?: string }) {
  const [, navigate] = useLocation();
  const go = async ({ text }: Fields) => navigate(`/vote/${text("code").replace(/\W/g, "").toUpperCase()}`);
  return (
    <Page title={t`Join a poll`} width="narrow">
      <Card>
        {unknown && (
          <Notice tone="danger">{t`No poll has the code ${{ code: unknown }}. Check it against the screen.`}</Notice>
        )}
        <Form onSubmit={go}>
          <TextField
            label={t`Code`}
            name="code"
            hint={t`The six characters on the screen.`}
            defaultValue={unknown}
            required
            autoCapitalize="characters"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="go"
          />
          <SubmitButton>{t`Join`}</SubmitButton>
        </Form>
      </Card>
    </Page>
  );
}

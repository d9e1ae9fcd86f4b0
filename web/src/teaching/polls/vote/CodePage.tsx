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
    <Page title="Join a poll" width="narrow">
      <Card>
        {unknown && <Notice tone="danger">No poll has the code {unknown}. Check it against the screen.</Notice>}
        <Form onSubmit={go}>
          <TextField
            label="Code"
            name="code"
            hint="The six characters on the screen."
            defaultValue={unknown}
            required
            autoCapitalize="characters"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="go"
          />
          <SubmitButton>Join</SubmitButton>
        </Form>
      </Card>
    </Page>
  );
}

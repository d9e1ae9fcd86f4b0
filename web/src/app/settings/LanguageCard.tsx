import { t } from "@lingui/core/macro";
import { followLanguageOf } from "../../identity/account/language.ts";
import { setMe, useMe } from "../../identity/account/session.ts";
import { api, reply } from "../../platform/api/client.ts";
import { LANGUAGES, languageFor } from "../../platform/language/locale.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { toast } from "../../platform/ui/Toast.tsx";

async function save({ text }: Fields) {
  const me = await reply(api.PUT("/app/api/me/language", { body: { language: text("language") || null } }));
  setMe(me);
  toast(t`Your language is saved.`);
  followLanguageOf(me);
}

/** In the language itself, so that whoever cannot read the page still finds theirs. */
function nameOf(language: string): string {
  const name = new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}

export function LanguageCard() {
  const ofBrowser = nameOf(languageFor(null));
  return (
    <Card
      title={t`Your language`}
      description={t`For pages and messages on all your devices, and for what Quizhall mails you.`}
    >
      <Form onSubmit={save}>
        <div className="columns">
          <SelectField
            label={t`Language`}
            name="language"
            defaultValue={useMe().language ?? ""}
            options={[
              ["", t`As the browser (${ofBrowser})`],
              ...LANGUAGES.map((language): [string, string] => [language, nameOf(language)]),
            ]}
          />
        </div>
        <div className="cluster">
          <SubmitButton variant="secondary">{t`Save language`}</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}

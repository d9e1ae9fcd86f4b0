import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { use } from "react";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import type { Tone } from "../../platform/ui/Icon.tsx";
import { Tabs } from "../../platform/ui/Tabs.tsx";
import { firstContent, type Operation } from "./document.ts";
import { Description, FieldLine, SchemaFields } from "./SchemaFields.tsx";
import { NamedSchemasContext, typeName } from "./schemas.ts";
import { TryIt } from "./TryIt.tsx";

const METHOD_TONES: Record<string, Tone> = { GET: "accent", POST: "success", DELETE: "danger" };

function whatItNeeds({ security = [] }: Operation): string {
  const schemes = security.flatMap(Object.keys);
  const [token, cookie] = [schemes.includes("token"), schemes.includes("cookie")];
  if (token) return cookie ? t`Needs a token or a browser’s sign-in.` : t`Needs a token.`;
  return cookie ? t`Needs a browser’s sign-in.` : t`Needs no credential.`;
}

export function OperationDetails({ operation, token }: { operation: Operation; token: string }) {
  const summary = (
    <span className="operation">
      <Badge tone={METHOD_TONES[operation.method] ?? "warning"}>{operation.method}</Badge>
      <code>{operation.path}</code>
      <span className="muted" lang="en">
        {operation.summary}
      </span>
    </span>
  );
  return (
    <Disclosure summary={summary}>
      <Tabs
        label={`${operation.method} ${operation.path}`}
        tabs={[
          { title: t`Reference`, content: <Reference operation={operation} /> },
          { title: t`Try it`, content: <TryIt operation={operation} token={token} /> },
        ]}
      />
    </Disclosure>
  );
}

function Reply({ type, mediaType }: { type: string; mediaType: string }) {
  return (
    <Trans>
      <span lang="en">{type}</span>, as {mediaType}
    </Trans>
  );
}

function Reference({ operation }: { operation: Operation }) {
  const { description, parameters = [], requestBody, responses } = operation;
  const named = use(NamedSchemasContext);
  const body = firstContent(requestBody?.content);
  return (
    <div className="stack small">
      <Description lead={whatItNeeds(operation)} text={description} />
      {parameters.length > 0 && (
        <div className="stack tight">
          <h3>{t`Parameters`}</h3>
          <ul className="schema-fields">
            {parameters.map(({ name, schema, required, description }) => (
              <FieldLine key={name} name={name} schema={schema} isRequired={required} description={description} />
            ))}
          </ul>
        </div>
      )}
      {body && (
        <div className="stack tight">
          <h3>{t`Body`}</h3>
          <p className="muted">{body.mediaType}</p>
          <SchemaFields schema={body.schema} />
        </div>
      )}
      {Object.entries(responses).map(([status, response]) => {
        const content = firstContent(response.content);
        return (
          <div key={status} className="stack tight">
            <h3 lang="en">{status === "default" ? response.description : `${status}: ${response.description}`}</h3>
            {content && (
              <>
                <p className="muted">
                  <Reply type={typeName(content.schema, named)} mediaType={content.mediaType} />
                </p>
                <SchemaFields schema={content.schema} />
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}

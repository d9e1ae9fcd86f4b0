import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { use } from "react";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import type { Schema } from "./document.ts";
import { NamedSchemasContext, resolve, shapesOf, typeName } from "./schemas.ts";

/** The document's descriptions are English, and plain text but for `code`. The `lead` is the page's own sentence. */
export function Description({ lead, text }: { lead?: string; text: string | undefined }) {
  if (!lead && !text) return null;
  const parts = [...(text ?? "").matchAll(/`([^`]+)`|[^`]+/g)];
  return (
    <p className="muted">
      {lead && `${lead} `}
      <span lang="en">{parts.map((part) => (part[1] ? <code key={part.index}>{part[1]}</code> : part[0]))}</span>
    </p>
  );
}

interface FieldLineProps {
  name: string;
  schema: Schema;
  isRequired?: boolean;
  description?: string;
}

export function FieldLine({ name, schema, isRequired, description }: FieldLineProps) {
  const named = use(NamedSchemasContext);
  const resolved = resolve(schema, named);
  return (
    <li className="stack tight">
      <div className="cluster">
        <code className="field-name">{name}</code>
        <span className="muted" lang="en">
          {typeName(schema, named)}
        </span>
        {isRequired && <Badge>{t`required`}</Badge>}
        {resolved.default != null && (
          <Badge>
            <Trans>default {{ json: JSON.stringify(resolved.default) }}</Trans>
          </Badge>
        )}
      </div>
      <Description text={description ?? resolved.description} />
      {shapesOf(schema, named).length > 0 && (
        <Disclosure summary={t`Fields of ${name}`}>
          <SchemaFields schema={schema} />
        </Disclosure>
      )}
    </li>
  );
}

export function SchemaFields({ schema }: { schema: Schema }) {
  return shapesOf(schema, use(NamedSchemasContext)).map((shape) => (
    <div key={JSON.stringify(shape)} className="stack tight">
      <Description text={shape.description} />
      <ul className="schema-fields">
        {Object.entries(shape.properties ?? {}).map(([name, field]) => (
          <FieldLine key={name} name={name} schema={field} isRequired={shape.required?.includes(name)} />
        ))}
      </ul>
    </div>
  ));
}

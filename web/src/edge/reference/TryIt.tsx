import { t } from "@lingui/core/macro";
import { use, useState } from "react";
import { Badge } from "../../platform/ui/Badge.tsx";
import { SelectField, TextArea, TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { firstContent, type Operation, type Parameter, type Schema } from "./document.ts";
import { fieldName, JSON_FIELD, type Outcome, send } from "./request.ts";
import { example, NamedSchemasContext, resolve } from "./schemas.ts";

export function TryIt({ operation, token }: { operation: Operation; token: string }) {
  const [outcome, setOutcome] = useState<Outcome>();
  const body = firstContent(operation.requestBody?.content);
  const submit = async ({ form }: Fields) => setOutcome(await send(operation, new FormData(form), token));

  return (
    <Form onSubmit={submit}>
      {operation.parameters && <Inputs parameters={operation.parameters} />}
      {body && <BodyInputs {...body} />}
      <div className="cluster">
        <SubmitButton>{t`Send request`}</SubmitButton>
        <span role="status">
          {outcome && <Badge tone={outcome.isSuccess ? "success" : "danger"}>{outcome.status}</Badge>}
        </span>
      </div>
      {outcome?.body && <Snippet label={t`Reply to ${{ request: outcome.request }}`}>{outcome.body}</Snippet>}
    </Form>
  );
}

function BodyInputs({ mediaType, schema }: { mediaType: string; schema: Schema }) {
  const named = use(NamedSchemasContext);
  if (mediaType === "application/json") {
    const start = JSON.stringify(example(schema, named), null, 2);
    const rows = start.split("\n").length + 1;
    return (
      <TextArea label={t`JSON body`} name={JSON_FIELD} defaultValue={start} rows={rows} dir="ltr" spellCheck={false} />
    );
  }
  const { properties = {}, required } = resolve(schema, named);
  const fields = Object.entries(properties);
  return (
    <Inputs
      parameters={fields.map(([name, schema]) => ({ name, schema, in: "body", required: required?.includes(name) }))}
    />
  );
}

function Inputs({ parameters }: { parameters: Parameter[] }) {
  const named = use(NamedSchemasContext);
  return (
    <div className="columns">
      {parameters.map(({ name, in: place, required, schema }) => {
        const { enum: values, type, format } = resolve(schema, named);
        const choices = type === "boolean" ? ["true", "false"] : values?.filter((value) => value !== null).map(String);
        const field = { label: required ? t`${name} (required)` : name, name: fieldName(place, name), required };
        return choices ? (
          <SelectField key={field.name} {...field} options={["", ...choices].map((value) => [value, value])} />
        ) : (
          <TextField key={field.name} {...field} type={format === "binary" ? "file" : "text"} autoComplete="off" />
        );
      })}
    </div>
  );
}

import { t } from "@lingui/core/macro";
import { fetchInTime } from "../../platform/api/request.ts";
import { firstContent, type Operation } from "./document.ts";

export const JSON_FIELD = "json";

/** A form field's name. A path and a body may both have a `name`. */
export const fieldName = (place: string, name: string) => `${place}:${name}`;

function filled(form: FormData, place: string): [string, FormDataEntryValue][] {
  const prefix = fieldName(place, "");
  return [...form]
    .filter(([name, value]) => name.startsWith(prefix) && value !== "")
    .map(([name, value]) => [name.slice(prefix.length), value]);
}

const urlEncoded = (fields: [string, FormDataEntryValue][]) =>
  new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));

export function addressOf({ path }: Operation, form: FormData): string {
  const query = urlEncoded(filled(form, "query")).toString();
  const address = path.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(String(form.get(fieldName("path", name)))),
  );
  return query ? `${address}?${query}` : address;
}

function bodyOf(mediaType: string | undefined, form: FormData): BodyInit | undefined {
  if (!mediaType) return undefined;
  if (mediaType === "application/json") return new Blob([String(form.get(JSON_FIELD))], { type: mediaType });
  if (mediaType !== "multipart/form-data") return urlEncoded(filled(form, "body"));
  const parts = new FormData();
  for (const [name, value] of filled(form, "body")) parts.append(name, value);
  return parts;
}

export interface Outcome {
  request: string;
  status: string;
  isSuccess: boolean;
  body: string;
}

export async function send(operation: Operation, form: FormData, token: string): Promise<Outcome> {
  const address = addressOf(operation, form);
  const request = new Request(address, {
    method: operation.method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    credentials: token ? "omit" : "same-origin",
    body: bodyOf(firstContent(operation.requestBody?.content)?.mediaType, form),
    redirect: "manual",
  });
  const response = await fetchInTime(request);
  const isRedirect = response.type === "opaqueredirect";
  return {
    request: `${operation.method} ${address}`,
    status: isRedirect ? t`A redirect` : `${response.status} ${response.statusText}`.trim(),
    isSuccess: response.ok || isRedirect,
    body: await readable(response),
  };
}

async function readable(response: Response): Promise<string> {
  const mediaType = response.headers.get("content-type") ?? "";
  if (mediaType.startsWith("text/event-stream") && response.body) {
    // A stream never ends, so its start has to do.
    const reader = response.body.getReader();
    const { value } = await reader.read();
    await reader.cancel();
    return new TextDecoder().decode(value);
  }
  const text = await response.text();
  return text && mediaType.startsWith("application/json") ? JSON.stringify(JSON.parse(text), null, 2) : text;
}

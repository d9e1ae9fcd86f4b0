import { t } from "@lingui/core/macro";
import createClient from "openapi-fetch";
import { noteServerTime } from "./clock.ts";
import { SAVE_MS, termsOf } from "./limits.ts";
import { fetchInTime, NoReply } from "./request.ts";
import type { components, paths } from "./schema.d.ts";

export type Schemas = components["schemas"];

/** What a route takes as JSON. Such a type has no name among the schemas. */
export type BodyOf<Path extends keyof paths, Method extends keyof paths[Path]> = paths[Path][Method] extends {
  requestBody: { content: { "application/json": infer Body } };
}
  ? Body
  : never;

/** `/app/api` and `/api/v1` word a refusal differently, and a proxy in between may send neither form. */
type Refusal = Partial<Schemas["AppError"] & Schemas["StudyError"]>;

export class ApiError extends Error {
  readonly status: number;
  readonly code: string | undefined;
  readonly details: Schemas["FieldError"][];

  constructor(status: number, refusal: Refusal = {}) {
    super(
      refusal.message ?? refusal.detail ?? t`The server answered with an error (${status}). Try again in a moment.`,
    );
    this.status = status;
    this.code = refusal.error;
    this.details = refusal.details ?? [];
  }
}

export const hasStatus = (error: unknown, status: number) => error instanceof ApiError && error.status === status;

/** The same request may well go through in a moment. */
export const isPassing = (error: unknown) =>
  error instanceof NoReply || (error instanceof ApiError && (error.status >= 500 || error.status === 429));

export const api = createClient<paths>({ fetch: (request) => fetchInTime(request) });

api.use({ onResponse: ({ response }) => noteServerTime(response) });

/** The body of a call's reply. A refusal rejects with an `ApiError`. */
export async function reply<T>(call: Promise<{ data?: T; error?: Refusal; response: Response }>): Promise<T> {
  const { data, error, response } = await call;
  if (!response.ok) throw new ApiError(response.status, error);
  return data as T;
}

/** The options of a call whose path has an `{id}`. */
export const byId = <Id>(id: Id) => ({ params: { path: { id } } });

/** The options of a call that is safe to repeat, and that its caller does repeat until there is a reply. */
export const asRepeated = (limitMs = SAVE_MS) => ({
  fetch: (request: Request) => fetchInTime(request, { limitMs, kind: "repeated" }),
});

/** The options of a call that takes a file. */
export function asUpload(file: File) {
  const form = new FormData();
  form.set("file", file);
  return {
    body: { file: file.name },
    bodySerializer: () => form,
    fetch: (request: Request) => fetchInTime(request, termsOf(request.method, new URL(request.url), file.size)),
  };
}

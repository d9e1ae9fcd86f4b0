import type { Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";

export type Payload = Schemas["AuditEntry"]["payload"];

/** `label` names an action in a filter, and `tell` reports one entry of it. */
export interface Wording {
  label: string;
  tell(payload: Payload): string;
}

export const quoted = (value: unknown) => `“${value}”`;
export const questions = (number: unknown) => count(Number(number), "question");

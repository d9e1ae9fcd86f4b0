import type { Schemas } from "../../platform/api/client.ts";

export type Payload = Schemas["AuditEntry"]["payload"];

/** `label` names an action in a filter, and `tell` reports one entry of it. `person` is whom that was done to. */
export interface Wording {
  label: string;
  tell(payload: Payload): string;
}

/** What an erased person called their quiz or their token goes with them. */
export const named = (value: unknown) => String(value ?? "…");

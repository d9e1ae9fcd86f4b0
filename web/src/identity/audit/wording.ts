import type { Schemas } from "../../platform/api/client.ts";

/** `person` is whom it was done to. */
export type Payload = Schemas["AuditEntry"]["payload"] & { person: string };

/** `label` names an action in a filter, and `tell` reports one entry of it. */
export interface Wording {
  label: string;
  tell(payload: Payload): string;
}

/** What an erased person called their quiz or their token goes with them. */
export const named = (value: unknown) => String(value ?? "…");

import { t } from "@lingui/core/macro";
import type { Payload } from "./wording.ts";

/** One sentence for each thing that changed. */
export function accountChanges({ person, emailChanged, verified, nameChanged, role, disabled, timeZone }: Payload) {
  const sentences = [
    emailChanged && t`Changed the address of ${person}`,
    verified && t`Verified the address of ${person}`,
    nameChanged && t`Changed the name of ${person}`,
    timeZone && t`Changed their time zone to ${timeZone}`,
    role && t`Changed the role of ${person} to ${role}`,
    typeof disabled === "boolean" && (disabled ? t`Disabled ${person}` : t`Enabled ${person}`),
  ];
  // An older entry does not say whether its address was a new one.
  return sentences.filter(Boolean).join(". ") || t`Saved the details of ${person}`;
}

import { type Payload, quoted } from "./wording.ts";

/** One sentence for each thing that changed. `email` names the account, and is absent when people rename themselves. */
export function accountChanges({ email, emailBefore, verified, name, role, disabled, timeZone }: Payload): string {
  const sentences = [
    emailBefore && `Changed the address ${emailBefore} to ${email}`,
    verified && `Verified the address ${email}`,
    name && (email ? `Changed the name of ${email} to ${quoted(name)}` : `Changed their own name to ${quoted(name)}`),
    timeZone && `Changed their time zone to ${timeZone}`,
    role && `Changed the role of ${email} to ${role}`,
    typeof disabled === "boolean" && (disabled ? `Disabled the account ${email}` : `Enabled the account ${email}`),
  ];
  // An older entry does not say whether its address was a new one.
  return sentences.filter(Boolean).join(". ") || `Saved the account ${email}`;
}

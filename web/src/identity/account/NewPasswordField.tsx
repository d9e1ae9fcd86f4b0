import { t } from "@lingui/core/macro";
import { TextField } from "../../platform/ui/Field.tsx";

const MIN_CHARACTERS = 8;

export function NewPasswordField({ label, note, required }: { label: string; note?: string; required?: boolean }) {
  return (
    <TextField
      label={label}
      hint={t`${MIN_CHARACTERS} characters or more. ${{ note: note ?? "" }}`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={MIN_CHARACTERS}
      required={required}
    />
  );
}

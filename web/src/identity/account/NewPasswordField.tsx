import { plural } from "@lingui/core/macro";
import { TextField } from "../../platform/ui/Field.tsx";

const MIN_CHARACTERS = 8;

export function NewPasswordField({ label, note, required }: { label: string; note?: string; required?: boolean }) {
  const least = plural({ count: MIN_CHARACTERS }, { one: "# character or more.", other: "# characters or more." });
  return (
    <TextField
      label={label}
      hint={note ? `${least} ${note}` : least}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={MIN_CHARACTERS}
      required={required}
    />
  );
}

import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Button } from "../../platform/ui/Button.tsx";
import { TextField } from "../../platform/ui/Field.tsx";

/** Most questions need no name, so its field comes only when there is one or it is asked for. */
export function NameField({ name, onChange }: { name: string; onChange(name: string): void }) {
  const [wasAskedFor, setAskedFor] = useState(false);
  if (!name && !wasAskedFor) {
    return (
      <div className="for-editing">
        <Button variant="quiet" small icon="plus" onClick={() => setAskedFor(true)}>
          {t`Add a name`}
        </Button>
      </div>
    );
  }
  return (
    <div className="name-field">
      <TextField
        label={t`Question's name`}
        name="name"
        hint={t`For finding it. No exam or poll shows it.`}
        autoComplete="off"
        autoFocus={!name}
        dir="auto"
        value={name}
        onChange={({ target }) => {
          setAskedFor(true);
          onChange(target.value);
        }}
      />
    </div>
  );
}

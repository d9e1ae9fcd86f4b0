import { t } from "@lingui/core/macro";
import { ApiError, type Schemas } from "../../platform/api/client.ts";
import { Choices } from "../../platform/ui/Choices.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";

export type Keys = Schemas["Keys"];

const MEANINGS: Record<Keys, { label: string; description: string }> = {
  "from-1": { label: t`1 is the first choice`, description: t`The file counts 1, 2, 3, as people do.` },
  "from-0": { label: t`0 is the first choice`, description: t`The file counts 0, 1, 2, as many programs do.` },
  text: { label: t`The number is the answer itself`, description: t`So 2 means the choice that reads “2”.` },
};

const CHOICES = Object.entries(MEANINGS).map(([value, meaning]) => ({ value: value as Keys, ...meaning }));

export const isAmbiguous = (error: Error | null) => error instanceof ApiError && error.code === "ambiguous_keys";

interface KeysProps {
  keys: Keys | undefined;
  onChange(keys: Keys): void;
}

/** For a file that showed how it counts. */
export function KeysField({ keys, onChange }: KeysProps) {
  return (
    <SelectField
      label={t`Answers given as numbers`}
      options={CHOICES.map(({ value, label }) => [value, label])}
      value={keys}
      onChange={(event) => onChange(event.target.value as Keys)}
    />
  );
}

/** For a file that did not. Nothing is chosen at first, since a guess would be accepted unread. */
export function KeysQuestion({ keys, onChange }: KeysProps) {
  return (
    <Choices<Keys | "">
      legend={t`This file gives its right answers as numbers. What do they mean?`}
      choices={CHOICES}
      value={keys ?? ""}
      onChange={(keys) => keys && onChange(keys)}
      hint={
        keys
          ? t`Check that the ticked answers below are the right ones.`
          : t`If you are not sure, pick one. You will see the answers that it gives before anything is imported.`
      }
    />
  );
}

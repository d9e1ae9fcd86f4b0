import { t } from "@lingui/core/macro";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { KeyboardEvent } from "react";
import { api, reply } from "../../../platform/api/client.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { useDebounced } from "../../../platform/ui/useDebounced.ts";
import type { Part } from "../kind.ts";
import { twoReadings } from "./twoReadings.ts";
import { unmistakable } from "./unmistakable.ts";

interface ReadingProps {
  /** Its field names this in `aria-describedby`. */
  id: string;
  text: string;
  locale: string | null | undefined;
  /** Which of several fields it speaks of. */
  lead?: string;
  needsUnit?: boolean;
  disabled?: boolean;
  onChange(text: string): void;
}

/** The field that the reading with this id speaks of. */
export const fieldOf = (id: string) => document.querySelector<HTMLInputElement>(`input[aria-describedby~="${id}"]`);

const meaningsId = (id: string) => `${id}-meanings`;

/** Enter would send the answer before the learner has seen the question about it. Pressed there, it does send. */
export const askBeforeEnter = (id: string) => (event: KeyboardEvent) => {
  const meanings = document.getElementById(meaningsId(id));
  if (event.key !== "Enter" || event.nativeEvent.isComposing || !meanings) return;
  event.preventDefault();
  meanings.focus();
};

/** For a button that makes an answer final: takes the learner to an open question about a number, the first time. */
export function askAboutNumber(within: HTMLElement | null): boolean {
  const meanings = within?.querySelector<HTMLElement>(".meanings:not([data-asked])");
  meanings?.focus();
  return Boolean(meanings);
}

function inWords({ value, unit }: { value: number | null; unit?: string | null }, needsUnit?: boolean): string {
  if (value === null) return t`Not read as a number`;
  const number = unmistakable(value);
  if (unit) return t`Read as ${number} with the unit “${unit}”`;
  return needsUnit ? t`Read as ${number} with no unit yet` : t`Read as ${number}`;
}

/** How the number in a field will be read. The server is asked, so that this is the very reading that is graded. */
export function Reading({ id, text, locale, lead, needsUnit, disabled, onChange }: ReadingProps) {
  const body = { text: useDebounced(text.trim(), 300), locale };
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["number", body],
    queryFn: () => (body.text ? reply(api.POST("/app/api/questions/read-number", { body })) : null),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const reading = data && inWords(data, needsUnit);
  // The reading of an earlier text keeps its room, so that nothing moves, but must not be taken for this one's.
  const isStale = isPlaceholderData || body.text !== text.trim();
  const meanings = disabled ? [] : twoReadings(text);

  function settle(text: string) {
    onChange(text);
    fieldOf(id)?.focus();
  }

  return (
    <>
      {meanings.length > 0 && (
        <fieldset
          id={meaningsId(id)}
          className="meanings"
          tabIndex={-1}
          onFocus={({ currentTarget }) => currentTarget.toggleAttribute("data-asked", true)}
        >
          <legend>{[lead, t`Which do you mean by “${{ typed: text.trim() }}”?`].filter(Boolean).join(" ")}</legend>
          <div className="cluster">
            {meanings.map((meaning) => (
              <Button key={meaning.text} small onClick={() => settle(meaning.text)}>
                {unmistakable(meaning.value)}
              </Button>
            ))}
          </div>
        </fieldset>
      )}
      <p id={id} className="reading muted small" aria-live="polite">
        {text.trim() && reading && (
          <span data-stale={isStale || undefined}>{[lead, reading].filter(Boolean).join(" ")}</span>
        )}
      </p>
    </>
  );
}

export function ReadAs({ part }: { part: Part | undefined }) {
  return (
    typeof part?.readAs === "number" && (
      <p className="muted small">{t`Read as ${{ number: unmistakable(part.readAs) }}`}</p>
    )
  );
}

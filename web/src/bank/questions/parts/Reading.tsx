import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, reply } from "../../../platform/api/client.ts";
import { useDebounced } from "../../../platform/ui/useDebounced.ts";
import type { Part } from "../kind.ts";
import { unmistakable } from "./numbers.ts";

interface ReadingProps {
  id: string;
  text: string;
  locale: string | null | undefined;
  /** Which of several fields it speaks of. */
  lead?: string;
}

/** How the number in a field will be read. The server is asked, so that this is the very reading that is graded. */
export function Reading({ id, text, locale, lead }: ReadingProps) {
  const body = { text: useDebounced(text.trim(), 300), locale };
  const { data } = useQuery({
    queryKey: ["number", body],
    queryFn: () => (body.text ? reply(api.POST("/app/api/questions/read-number", { body })) : null),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const reading = data && (data.value === null ? "Not read as a number" : `Read as ${unmistakable(data.value)}`);
  return (
    <p id={id} className="reading muted small" aria-live="polite">
      {text.trim() && reading && [lead, reading, data.unit && `with the unit “${data.unit}”`].filter(Boolean).join(" ")}
    </p>
  );
}

export function ReadAs({ part }: { part: Part | undefined }) {
  return typeof part?.readAs === "number" && <p className="muted small">Read as {unmistakable(part.readAs)}</p>;
}

import { t } from "@lingui/core/macro";
import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { andList } from "../../../platform/language/format.ts";
import { Maths } from "../../../platform/text/Maths.tsx";
import { Scroller } from "../../../platform/text/Scroller.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { useDebounced } from "../../../platform/ui/useDebounced.ts";
import { fieldOf } from "./Reading.tsx";
import { Typed } from "./Verdict.tsx";

/** What a phone's keyboard hides or lacks. */
const SIGNS = {
  "^": t`Type ^ (power)`,
  "√": t`Type √ (square root)`,
  "(": t`Type ( (opening bracket)`,
  ")": t`Type ) (closing bracket)`,
  "/": t`Type / (divided by)`,
  π: t`Type π (pi)`,
};
/** Of what stands before and after a fault, in characters. */
const CONTEXT = 12;

/** The server is asked, so that this is the very reading that is graded. */
export const readingQuery = (text: string, symbols: string[]) =>
  queryOptions({
    queryKey: ["expression", text, symbols],
    queryFn: () => (text ? reply(api.POST("/app/api/questions/read-expression", { body: { text, symbols } })) : null),
    staleTime: Infinity,
  });

interface AlgebraReadingProps {
  /** Its field names this in `aria-describedby`. */
  id: string;
  text: string;
  symbols: string[];
  /** Which of several fields it speaks of. */
  lead?: string;
  disabled?: boolean;
  onChange(text: string): void;
}

/** Under a field for algebra: the letters that it may have, and what has been typed, typeset. */
export function AlgebraReading({ id, text, symbols, lead, disabled, onChange }: AlgebraReadingProps) {
  const settled = useDebounced(text.trim(), 300);
  const { data, isPlaceholderData } = useQuery({
    ...readingQuery(settled, symbols),
    placeholderData: keepPreviousData,
  });
  const isStale = isPlaceholderData || settled !== text.trim();

  function insert(sign: string) {
    const field = fieldOf(id);
    if (!field) return;
    field.setRangeText(sign, field.selectionStart ?? text.length, field.selectionEnd ?? text.length, "end");
    field.focus();
    onChange(field.value);
  }

  const letters = symbols.length > 0 ? t`You may use ${{ symbols: andList(symbols) }}.` : t`Use no variables.`;
  return (
    <div className="stack tight">
      <div className="algebra-signs">
        {Object.entries(SIGNS).map(([sign, label]) => (
          <Button
            key={sign}
            small
            repeats="always"
            aria-label={[lead, label].filter(Boolean).join(" ")}
            disabled={disabled}
            // The field keeps the focus, and so the phone its keyboard.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => insert(sign)}
          >
            {sign}
          </Button>
        ))}
      </div>
      <div id={id}>
        <p className="muted small">
          {[lead, letters, t`Type ^ for a power, and sqrt(…) for a root.`].filter(Boolean).join(" ")}
        </p>
        <div className="reading algebra-reading" aria-live="polite">
          {data && (
            <div data-stale={isStale || undefined}>
              {data.fault ? <Fault text={settled} fault={data.fault} /> : <Typeset lead={t`Read as`} tex={data.tex} />}
            </div>
          )}
        </div>
      </div>
    </div>
  );
}

function Fault({ text, fault: { at, message } }: { text: string; fault: Schemas["ExpressionFault"] }) {
  const characters = [...text];
  const [start, end] = [Math.max(0, at - CONTEXT), at + 1 + CONTEXT];
  return (
    <p className="small algebra-fault">
      <code dir="ltr">
        {" "}
        {start > 0 && "…"}
        {characters.slice(start, at).join("")}
        <mark>{characters[at] ?? " "}</mark>
        {characters.slice(at + 1, end).join("")}
        {end < characters.length && "…"}
      </code>{" "}
      {message}
    </p>
  );
}

function Typeset({ lead, tex }: { lead?: string; tex: string | null | undefined }) {
  return (
    <Scroller>
      <span className="typeset">
        {lead && <span className="muted small">{lead} </span>}
        <Maths tex={tex ?? ""} display={false} />
      </span>
    </Scroller>
  );
}

/** How an answer was read. With no network it shows nothing. */
export function AlgebraReadAs({ text, symbols }: { text: string; symbols: string[] }) {
  const { data } = useQuery(readingQuery(text.trim(), symbols));
  return (
    text.trim() && (
      <div className="algebra-read-as">
        {data?.fault && <Fault text={text.trim()} fault={data.fault} />}
        {data?.tex && <Typeset lead={t`Read as`} tex={data.tex} />}
      </div>
    )
  );
}

/** Typeset if it is algebra and the server can be asked, and otherwise as it was typed. */
export function TypedOrTypeset({ text, symbols }: { text: string; symbols: string[] | null | undefined }) {
  return symbols ? <Algebra text={text} symbols={symbols} /> : <Typed text={text} />;
}

function Algebra({ text, symbols }: { text: string; symbols: string[] }) {
  const tex = useQuery(readingQuery(text.trim(), symbols)).data?.tex;
  return <div className="algebra-read-as">{tex ? <Typeset tex={tex} /> : <Typed text={text} />}</div>;
}

import { t } from "@lingui/core/macro";
import { useMemo } from "react";
import { inOrder } from "../../platform/text/markers.tsx";
import { each } from "../questions/shared/lists.ts";
import { differences, type Piece } from "./differences.ts";
import type { Writing } from "./work.ts";
import "./Comparison.css";

/** Screen readers do not announce these elements, so each says what it is. */
function marked({ text, change }: Piece) {
  if (!change) return text;
  const Mark = change === "added" ? "ins" : "del";
  return (
    <Mark>
      <span className="visually-hidden"> {change === "added" ? t`added:` : t`removed:`} </span>
      {text}
    </Mark>
  );
}

/** What was struck out of `before`, and what was put in to give `after`. */
export function Comparison({ before, after }: { before: Writing; after: Writing }) {
  const fields = useMemo(() => differences(before, after), [before, after]);
  if (fields.length === 0) return <p className="muted small">{t`They are the same.`}</p>;
  return <ComparedFields fields={fields} />;
}

export function ComparedFields({ fields }: { fields: { name: string; pieces: Piece[] }[] }) {
  return (
    <dl className="comparison stack">
      {each(fields, ({ name, pieces }) => (
        <div>
          <dt className="muted small">{name}</dt>
          <dd dir="auto">{inOrder(pieces.map(marked))}</dd>
        </div>
      ))}
    </dl>
  );
}

import { plural, t } from "@lingui/core/macro";
import { useRef } from "react";
import { each } from "../../../bank/questions/shared/lists.ts";
import { hasStatus, type Schemas } from "../../../platform/api/client.ts";
import { number, percent } from "../../../platform/language/format.ts";
import { Excerpt, titleOf } from "../../../platform/text/Excerpt.tsx";
import type { TextFormat } from "../../../platform/text/RichText.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Changes } from "../regrade/Changes.tsx";
import type { Accepting, Group } from "./useAccepting.ts";

interface GroupRowProps {
  group: Group;
  answered: number;
  /** That of a dropdown's choice. What a student typed has none. */
  format: TextFormat | undefined;
  /** Its part or blank, if the question has several. */
  place: string | undefined;
  mayAccept: boolean;
  isReleased: boolean;
  accepting: Accepting;
  onReload(): void;
}

export function Spelt({ text, format }: { text: string; format: TextFormat | undefined }) {
  return <bdi className="wrong-spelling">{format ? <Excerpt of={{ excerpt: text, format }} /> : text}</bdi>;
}

function outcomeOf({ changes, overridden }: Schemas["Regraded"]): string {
  const changed = plural(
    { count: changes.length },
    { one: "Accepted: # result changed.", other: "Accepted: # results changed." },
  );
  return overridden.length > 0 ? `${changed} ${t`A grader’s own points stay.`}` : changed;
}

export function GroupRow({
  group,
  answered,
  format,
  place,
  mayAccept,
  isReleased,
  accepting,
  onReload,
}: GroupRowProps) {
  const { step, canUndo, regradeOf } = accepting;
  const [text = "", ...others] = group.spellings;
  const answer = [format ? titleOf({ excerpt: text, format }) : text, place && `(${place})`].filter(Boolean).join(" ");
  const own = step.variables?.group === group ? step : undefined;
  const regraded = regradeOf(group);
  const preview = own?.variables?.action === "preview" ? own.data : undefined;
  const main = useRef<HTMLButtonElement>(null);

  // After the release, students would see it at once.
  const action = regraded ? "undo" : isReleased ? "preview" : "accept";
  const [label, fullLabel] = {
    undo: [t`Undo`, t`Undo ${answer}`],
    preview: [t`Accept…`, t`Accept… ${answer}`],
    accept: [t`Accept`, t`Accept ${answer}`],
  }[action];
  function leavePreview(then: () => void) {
    main.current?.focus();
    then();
  }

  return (
    <li className="stack">
      <div className="wrong-group">
        <div className="stack tight">
          <p className="wrong-spellings">
            <strong>
              <Spelt text={text} format={format} />
            </strong>
            {each(others, (other) => (
              <Spelt text={other} format={format} />
            ))}
          </p>
          <p className="muted small" role="status">
            {regraded ? <span className="wrong-accepted">{outcomeOf(regraded)}</span> : factsOf(group, answered)}
          </p>
        </div>
        {mayAccept && (
          <div className="wrong-actions">
            {action === "accept" && (
              <Button
                small
                variant="quiet"
                aria-label={t`Preview ${answer}`}
                busy={step.isPending}
                onClick={() => step.mutate({ group, action: "preview" })}
              >
                {t`Preview`}
              </Button>
            )}
            {(!regraded || canUndo(group)) && (
              <Button
                ref={main}
                small
                aria-label={fullLabel}
                busy={step.isPending}
                onClick={() => step.mutate({ group, action })}
              >
                {label}
              </Button>
            )}
          </div>
        )}
      </div>
      {preview && (
        <>
          <Changes regraded={preview} isReleased={isReleased} />
          <div className="cluster">
            <Button
              small
              variant="primary"
              onClick={() => leavePreview(() => step.mutate({ group, action: "accept" }))}
            >
              {t`Accept for everyone`}
            </Button>
            <Button small onClick={() => leavePreview(step.reset)}>
              {t`Cancel`}
            </Button>
          </div>
        </>
      )}
      {own?.error && <Notice tone="danger">{own.error.message}</Notice>}
      {own?.error && hasStatus(own.error, 409) && (
        <div className="cluster">
          <Button small onClick={onReload}>
            {t`Load the list again`}
          </Button>
        </div>
      )}
    </li>
  );
}

function factsOf({ count: many, credit }: Group, answered: number): string {
  const share = t`${{ some: number(many) }} of ${plural({ count: answered }, { one: "# answer", other: "# answers" })}`;
  const size = percent(Math.round(Math.abs(credit) * 100));
  return credit === 0
    ? share
    : `${share} · ${credit > 0 ? t`Earns ${{ percent: size }}` : t`Costs ${{ percent: size }}`}`;
}

import { type ComponentProps, useId } from "react";
import { AlgebraReadAs } from "../../../bank/questions/shared/Algebra.tsx";
import { askBeforeEnter, Reading } from "../../../bank/questions/shared/Reading.tsx";
import { AS_TYPED, MAX_TYPED } from "../../../bank/questions/shared/typing.ts";
import { number } from "../../../platform/language/format.ts";
import { numberLocale } from "../../../platform/language/locale.ts";
import { useDebounced } from "../../../platform/ui/useDebounced.ts";
import { hintOf, type Slot } from "./slots.ts";

interface BoxProps {
  name: string;
  /** All of it, for those who do not see the row around it. */
  label: string;
  value: string;
  /** Enter comes here. */
  isStop: boolean;
  /** The id of the message, if something is wrong with it. */
  problemId?: string;
  onChange(text: string): void;
}

function Input({ label, isStop, problemId, onChange, ...input }: BoxProps & Omit<ComponentProps<"input">, "onChange">) {
  return (
    <input
      className="control"
      aria-label={label}
      aria-invalid={problemId ? true : undefined}
      aria-describedby={problemId}
      data-stop={isStop || undefined}
      data-repeats="by key"
      enterKeyHint="next"
      maxLength={MAX_TYPED}
      onChange={({ target }) => onChange(target.value)}
      {...AS_TYPED}
      {...input}
    />
  );
}

export function PointsBox({ worth, ...box }: BoxProps & { worth: number }) {
  return (
    <span className="entry-points">
      <Input {...box} inputMode="decimal" />
      <span className="muted small">/ {number(worth)}</span>
    </span>
  );
}

export function AnswerBox({ slot, ...box }: BoxProps & { slot: Slot }) {
  const id = useId();
  const settled = useDebounced(box.value, 300);
  const asNumber = slot.kind === "number" && {
    "aria-describedby": [box.problemId, id].filter(Boolean).join(" "),
    onKeyDown: askBeforeEnter(id),
  };
  return (
    <div className="entry-answer" data-kind={slot.kind}>
      {slot.blank && <span className="muted small">{slot.blank}</span>}
      <div>
        <Input {...box} {...asNumber} placeholder={hintOf(slot)} dir={slot.kind === "text" ? "auto" : "ltr"} />
        {slot.kind === "number" && (
          <Reading id={id} text={box.value} locale={numberLocale} needsUnit={slot.needsUnit} onChange={box.onChange} />
        )}
        {slot.kind === "expression" && <AlgebraReadAs text={settled} symbols={slot.symbols} />}
      </div>
    </div>
  );
}

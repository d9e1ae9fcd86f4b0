import { t } from "@lingui/core/macro";
import { useId } from "react";
import { numberLocale } from "../../../platform/language/locale.ts";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { PlayerProps } from "../kind.ts";
import { AlgebraReading } from "../shared/Algebra.tsx";
import { askBeforeEnter, Reading } from "../shared/Reading.tsx";
import { Text } from "../shared/Text.tsx";
import { AS_TYPED, MAX_TYPED } from "../shared/typing.ts";
import type { Given, View } from "./index.ts";

function labelOf({ symbols, needsUnit, numeric }: View): string {
  if (symbols) return t`Your answer, as an expression`;
  if (needsUnit) return t`Your answer, as a number with its unit`;
  return numeric ? t`Your answer, as a number` : t`Your answer`;
}

export function Player({ view, value, onChange, disabled }: PlayerProps<View, Given>) {
  const id = useId();
  const write = (text: string) => onChange({ text, locale: numberLocale });
  const reading = { id: `${id}-reading`, text: value.text, disabled, onChange: write };
  return (
    <>
      <div id={`${id}-prompt`}>
        <Text>{view.prompt}</Text>
      </div>
      <div className="stack tight">
        {/* No numeric keypad: a phone's has no minus, exponent or unit. */}
        <TextField
          label={labelOf(view)}
          aria-describedby={view.numeric || view.symbols ? `${id}-prompt ${id}-reading` : `${id}-prompt`}
          dir={view.symbols ? "ltr" : "auto"}
          maxLength={MAX_TYPED}
          disabled={disabled}
          value={value.text}
          onChange={({ target }) => write(target.value)}
          onKeyDown={askBeforeEnter(`${id}-reading`)}
          {...AS_TYPED}
        />
        {view.numeric && <Reading {...reading} locale={value.locale} needsUnit={view.needsUnit} />}
        {view.symbols && <AlgebraReading {...reading} symbols={view.symbols} />}
      </div>
    </>
  );
}

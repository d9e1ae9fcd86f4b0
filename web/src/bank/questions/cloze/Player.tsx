import { t } from "@lingui/core/macro";
import { useId } from "react";
import { numberLocale } from "../../../platform/language/locale.ts";
import type { PlayerProps } from "../kind.ts";
import { AlgebraReading } from "../shared/Algebra.tsx";
import { CheckedNote, isLocked } from "../shared/Checked.tsx";
import { Dropdown, DropdownLegend } from "../shared/Dropdown.tsx";
import { each, letter, withValue } from "../shared/lists.ts";
import { askBeforeEnter, Reading } from "../shared/Reading.tsx";
import { Text } from "../shared/Text.tsx";
import { AS_TYPED, MAX_TYPED } from "../shared/typing.ts";
import { toneOf } from "../shared/Verdict.tsx";
import type { Given, View } from "./index.ts";
import { Ticks } from "./Ticks.tsx";
import "./cloze.css";

type Blank = View["blanks"][number];

function placeholderOf(blank: Blank): string | undefined {
  if (blank.kind === "number") return blank.needsUnit ? t`number and unit` : t`number`;
  return blank.kind === "expression" ? t`expression` : undefined;
}

export function Player({ view, value: { values, locale }, onChange, disabled, inner }: PlayerProps<View, Given>) {
  const id = useId();
  const typedIn = (position: number) => String(values[position] ?? "");
  const tickedIn = (position: number) => [values[position]].flat().filter((value) => typeof value === "number");
  const isDisabled = (position: number) => disabled || isLocked(inner?.[position]);
  const fill = (position: number, filling: Given["values"][number]) =>
    onChange({ values: withValue(view.blanks, values, position, filling), locale: numberLocale });

  function control(blank: Blank, position: number) {
    const right = inner?.[position]?.right;
    const tone = right === undefined ? undefined : toneOf({ right });
    if (blank.kind === "ticks") {
      return (
        <span className="filled-blank" data-tone={tone ?? "neutral"}>
          <sup>{position + 1}</sup>
          {tickedIn(position).map(letter).join(", ") || t`tick below`}
        </span>
      );
    }
    const common = {
      "aria-label": t`Blank ${{ number: position + 1 }}`,
      "data-tone": tone,
      className: "control blank",
      disabled: isDisabled(position),
    };
    if (blank.kind === "dropdown") {
      const picked = tickedIn(position)[0] ?? null;
      return <Dropdown {...common} choices={blank.choices} value={picked} onChange={(to) => fill(position, to)} />;
    }
    const placeholder = placeholderOf(blank);
    return (
      <input
        {...common}
        {...AS_TYPED}
        aria-describedby={blank.kind === "text" ? undefined : `${id}-${position}`}
        placeholder={placeholder}
        dir={blank.kind === "expression" ? "ltr" : "auto"}
        // It grows with what is typed, and never with the key.
        size={Math.max(10, placeholder?.length ?? 0, typedIn(position).length + 1)}
        maxLength={MAX_TYPED}
        value={typedIn(position)}
        onChange={({ target }) => fill(position, target.value || null)}
        onKeyDown={askBeforeEnter(`${id}-${position}`)}
      />
    );
  }

  function below(blank: Blank, position: number) {
    const name = t`Blank ${{ number: position + 1 }}`;
    const reading = {
      id: `${id}-${position}`,
      lead: t`Blank ${{ number: position + 1 }}:`,
      text: typedIn(position),
      disabled: isDisabled(position),
      onChange: (text: string) => fill(position, text),
    };
    switch (blank.kind) {
      case "text":
        return null;
      case "number":
        return <Reading {...reading} locale={locale} needsUnit={blank.needsUnit} />;
      case "expression":
        return <AlgebraReading {...reading} symbols={blank.symbols} />;
      case "dropdown":
        return <DropdownLegend caption={name} choices={blank.choices} />;
      case "ticks":
        return (
          <Ticks
            number={position + 1}
            choices={blank.choices}
            value={tickedIn(position)}
            disabled={isDisabled(position)}
            onChange={(ticked) => fill(position, ticked.length > 0 ? ticked : null)}
          />
        );
    }
  }

  return (
    <>
      <div className="cloze-text">
        <Text blanks={view.blanks.map(control)}>{view.prompt}</Text>
      </div>
      {each(view.blanks, (blank, position) => (
        <>
          {below(blank, position)}
          <CheckedNote checked={inner?.[position]} lead={t`Blank ${{ number: position + 1 }}:`} />
        </>
      ))}
    </>
  );
}

import { t } from "@lingui/core/macro";
import { useId, useRef } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import type { PlayerProps } from "../kind.ts";
import { each, letter } from "../shared/lists.ts";
import { Text } from "../shared/Text.tsx";
import type { Given, View } from "./index.ts";
import { inReadersWords } from "./trueOrFalse.ts";
import "./Player.css";

export function Player({ view, value: { selected }, onChange, disabled }: PlayerProps<View, Given>) {
  const id = useId();
  const group = useRef<HTMLFieldSetElement>(null);

  function pick(position: number, isTicked: boolean) {
    const others = view.multiple ? selected.filter((other) => other !== position) : [];
    onChange({ selected: isTicked ? [...others, position].sort((a, b) => a - b) : others });
  }

  function clear() {
    onChange({ selected: [] });
    group.current?.querySelector("input")?.focus();
  }

  return (
    <>
      <div id={`${id}-prompt`}>
        <Text>{view.prompt}</Text>
      </div>
      <fieldset ref={group} className="options" disabled={disabled} aria-labelledby={`${id}-prompt ${id}-how`}>
        <div className="pick-how">
          <span id={`${id}-how`} className="caption">
            {view.multiple ? t`Tick all that apply` : t`Pick one`}
          </span>
          {/* A radio cannot be unticked, and a wrong pick may cost more than none. */}
          {!view.multiple && selected.length > 0 && !disabled && (
            <Button variant="quiet" small onClick={clear}>
              {t`Clear my choice`}
            </Button>
          )}
        </div>
        {each(inReadersWords(view.choices), ({ text }, position) => (
          <label className="option pick">
            <input
              type={view.multiple ? "checkbox" : "radio"}
              name={id}
              checked={selected.includes(position)}
              onChange={({ target }) => pick(position, target.checked)}
            />
            <span className="option-label">{letter(position)}</span>
            <div className="option-body">
              <Text>{text}</Text>
            </div>
          </label>
        ))}
      </fieldset>
    </>
  );
}

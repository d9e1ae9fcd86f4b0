import { t } from "@lingui/core/macro";
import { useId } from "react";
import type { PlayerProps } from "../kind.ts";
import { CheckedNote, isLocked } from "../shared/Checked.tsx";
import { Dropdown, DropdownLegend } from "../shared/Dropdown.tsx";
import { each, withValue } from "../shared/lists.ts";
import { Text } from "../shared/Text.tsx";
import type { Given, View } from "./index.ts";
import "./Player.css";

export function Player({ view, value: { targets }, onChange, disabled, inner }: PlayerProps<View, Given>) {
  const id = useId();
  return (
    <>
      <div id={id}>
        <Text>{view.prompt}</Text>
      </div>
      <DropdownLegend caption={t`To choose from`} choices={view.targets} />
      <fieldset className="options" disabled={disabled} aria-labelledby={id}>
        {each(view.prompts, ({ text }, position) => (
          <div className="option pair">
            <div id={`${id}-${position}`}>
              <Text>{text}</Text>
            </div>
            <Dropdown
              aria-labelledby={`${id}-${position}`}
              choices={view.targets}
              disabled={isLocked(inner?.[position])}
              value={targets[position] ?? null}
              onChange={(target) => onChange({ targets: withValue(view.prompts, targets, position, target) })}
            />
            <CheckedNote checked={inner?.[position]} />
          </div>
        ))}
      </fieldset>
    </>
  );
}

import { t } from "@lingui/core/macro";
import { useId, useRef, useState } from "react";
import { wordsOf } from "../../../platform/text/lexer.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import type { PlayerProps } from "../kind.ts";
import { moved } from "../shared/lists.ts";
import { MoveButtons } from "../shared/MoveButtons.tsx";
import { Text, useFormat } from "../shared/Text.tsx";
import type { Given, View } from "./index.ts";
import "./Player.css";

const labelsOf = (item: string) => ({ up: t`Move ${item} up`, down: t`Move ${item} down` });

export function Player({ view, value, onChange, disabled }: PlayerProps<View, Given>) {
  const id = useId();
  const format = useFormat();
  const dragged = useRef<number>(undefined);
  const [dropPlace, setDropPlace] = useState<number>();
  const [announcement, announce] = useState("");
  const isAnswered = value.order.length > 0;
  const order = isAnswered ? value.order : [...view.items.keys()];
  const textOf = (item: number | undefined) => view.items[item ?? -1]?.text ?? "";

  function move(from: number, to: number) {
    onChange({ order: moved(order, from, to) });
    const item = wordsOf(textOf(order[from]), format);
    announce(t`${item} is now ${{ position: to + 1 }} of ${{ total: order.length }}.`);
  }

  return (
    <>
      <div id={id}>
        <Text>{view.prompt}</Text>
      </div>
      <ol className="options" aria-labelledby={id}>
        {order.map((item, place) => (
          <li
            key={item}
            className="option movable"
            data-tone={place === dropPlace ? "accent" : undefined}
            draggable={!disabled}
            onDragStart={({ dataTransfer }) => {
              dragged.current = place;
              dataTransfer.effectAllowed = "move";
              // Safari starts no drag that carries nothing.
              dataTransfer.setData("application/x-place", String(place));
            }}
            onDragOver={(event) => {
              if (dragged.current === undefined) return;
              event.preventDefault();
              setDropPlace(place);
            }}
            onDrop={(event) => {
              event.preventDefault();
              if (dragged.current !== undefined) move(dragged.current, place);
            }}
            onDragEnd={() => {
              dragged.current = undefined;
              setDropPlace(undefined);
            }}
          >
            <span className="option-label">{place + 1}</span>
            <div className="option-body">
              <Text>{textOf(item)}</Text>
            </div>
            <div className="row-buttons">
              <MoveButtons
                labels={labelsOf(wordsOf(textOf(item), format))}
                position={place}
                count={order.length}
                disabled={disabled}
                onMove={(to) => move(place, to)}
              />
            </div>
          </li>
        ))}
      </ol>
      {/* The scrambled order may be the right one, so there must be a way to give it. */}
      {!disabled && (
        <div className="cluster">
          <Button small onClick={() => onChange({ order: isAnswered ? [] : order })}>
            {isAnswered ? t`Clear my order` : t`Keep this order`}
          </Button>
          <span className="muted small">{t`Drag the items, or use their arrows.`}</span>
        </div>
      )}
      <p className="visually-hidden" aria-live="polite">
        {announcement}
      </p>
    </>
  );
}

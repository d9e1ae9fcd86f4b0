import { t } from "@lingui/core/macro";
import { type FocusEvent, type KeyboardEvent, useId, useRef, useState } from "react";
import { percent } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { useGestures } from "./useGestures.ts";
import { moved, type View, WHOLE, withinFrame, zoomed } from "./view.ts";
import "./files.css";

const ZOOM_STEP = 1.5;
const MOVE_STEP = 0.15;

const KEYS: Record<string, (view: View) => View> = {
  "+": (view) => zoomed(view, ZOOM_STEP),
  "=": (view) => zoomed(view, ZOOM_STEP),
  "-": (view) => zoomed(view, 1 / ZOOM_STEP),
  "0": () => WHOLE,
  ArrowLeft: (view) => moved(view, { x: MOVE_STEP, y: 0 }),
  ArrowRight: (view) => moved(view, { x: -MOVE_STEP, y: 0 }),
  ArrowUp: (view) => moved(view, { x: 0, y: MOVE_STEP }),
  ArrowDown: (view) => moved(view, { x: 0, y: -MOVE_STEP }),
};

interface ViewerProps {
  name: string;
  address: string;
  turns: number;
  /** Without it, the photo cannot be turned here. */
  onTurn?(): void;
}

/** A photo in a frame whose size never changes, so that loading, turning and zooming move nothing around it. */
export function Viewer({ name, address, turns, onTurn }: ViewerProps) {
  const [frame, picture] = [useRef<HTMLDivElement>(null), useRef<HTMLImageElement>(null)];
  const [seen, setSeen] = useState({ turns, view: WHOLE });
  const [load, setLoad] = useState<"loading" | "shown" | "failed">("loading");
  const cameFrom = useRef<HTMLElement>(undefined);
  const hintId = useId();
  const view = seen.turns === turns ? seen.view : WHOLE;
  if (seen.turns !== turns) setSeen({ turns, view });

  function change(to: (view: View) => View) {
    if (!frame.current || !picture.current?.naturalWidth) return;
    const shape = picture.current.naturalWidth / picture.current.naturalHeight;
    const frameShape = frame.current.clientWidth / frame.current.clientHeight;
    setSeen(({ view }) => ({ turns, view: withinFrame(to(view), turns % 2 ? 1 / shape : shape, frameShape) }));
  }
  const gestures = useGestures(frame, change);
  const press = (key: string) => change(KEYS[key] ?? ((view) => view));

  // A grader who has clicked the photo wants the criteria's keys back.
  function onFocus({ relatedTarget, currentTarget }: FocusEvent) {
    const files = currentTarget.closest(".answer-files") ?? currentTarget;
    if (relatedTarget instanceof HTMLElement && !files.contains(relatedTarget)) cameFrom.current = relatedTarget;
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, ctrlKey, metaKey, altKey } = event;
    // With nothing to move, the arrows stay the page's.
    if (ctrlKey || metaKey || altKey || (key.startsWith("Arrow") && view.zoom === 1)) return;
    if (key.toLowerCase() === "r" && onTurn) onTurn();
    else if (key === "Escape" && cameFrom.current) cameFrom.current.focus({ preventScroll: true });
    else if (key in KEYS) press(key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <figure className="viewer" aria-label={name} onFocus={onFocus} onKeyDown={onKeyDown}>
      <div className="cluster">
        {onTurn && (
          <Button small icon="turn" repeats="always" onClick={onTurn}>
            {t`Turn`}
          </Button>
        )}
        <Button small icon="minus" repeats="always" aria-label={t`Zoom out`} onClick={() => press("-")} />
        <Button small icon="plus" repeats="always" aria-label={t`Zoom in`} onClick={() => press("+")} />
        <Button small onClick={() => press("0")}>
          {t`Fit`}
        </Button>
        <span className="muted small" aria-live="polite">
          {percent(Math.round(view.zoom * 100))}
        </span>
      </div>
      <div
        ref={frame}
        className="viewer-frame"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: its keys move the photo
        tabIndex={0}
        aria-label={name}
        aria-describedby={hintId}
        data-zoomed={view.zoom > 1 || undefined}
        {...(load === "shown" && gestures)}
      >
        {load === "loading" && <p className="muted">{t`Loading the photo…`}</p>}
        {load === "failed" ? (
          <div className="stack">
            <p role="alert">{t`The photo could not be loaded.`}</p>
            <Button small onClick={() => setLoad("loading")}>
              {t`Try again`}
            </Button>
          </div>
        ) : (
          <img
            ref={picture}
            src={address}
            alt={name}
            draggable={false}
            data-sideways={turns % 2 === 1 || undefined}
            style={{
              translate: `calc(${view.x * 100}cqw - 50%) calc(${view.y * 100}cqh - 50%)`,
              rotate: `${turns * 90}deg`,
              scale: String(view.zoom),
            }}
            onLoad={() => setLoad("shown")}
            onError={() => setLoad("failed")}
          />
        )}
      </div>
      <p id={hintId} className="viewer-keys muted small">
        {onTurn
          ? t`On the photo, R turns it, + and − zoom, 0 fits it, and the arrows move it. Esc goes back.`
          : t`On the photo, + and − zoom, 0 fits it, and the arrows move it. Esc goes back.`}
      </p>
    </figure>
  );
}

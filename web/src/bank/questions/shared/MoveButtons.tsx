import { Button } from "../../../platform/ui/Button.tsx";
import "./MoveButtons.css";

interface MoveButtonsProps {
  /** They say what is moved, for those who cannot see the row. */
  labels: { up: string; down: string };
  position: number;
  count: number;
  disabled?: boolean;
  onMove(to: number, direction: "up" | "down"): void;
}

export function MoveButtons({ labels, position, count, disabled, onMove }: MoveButtonsProps) {
  const button = (direction: "up" | "down", to: number) => (
    <Button
      variant="quiet"
      small
      icon={direction}
      aria-label={labels[direction]}
      repeats="by key"
      data-move={direction}
      disabled={disabled}
      busy={to < 0 || to >= count}
      onClick={() => onMove(to, direction)}
    />
  );
  return (
    <>
      {button("up", position - 1)}
      {button("down", position + 1)}
    </>
  );
}

import type { Tone } from "../ui/Icon.tsx";
import { percent } from "./scale.ts";
import "./charts.css";

/** A share from 0 to 1. Always decoration: the words beside it give the number. */
export function Bar({ share, tone = "accent" }: { share: number; tone?: Tone }) {
  return (
    <svg className="bar" data-tone={tone} aria-hidden="true">
      <rect width={percent(share)} height="100%" rx={4} />
    </svg>
  );
}

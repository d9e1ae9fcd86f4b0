import { percent } from "../language/format.ts";
import type { Tone } from "../ui/Icon.tsx";
import "./charts.css";

interface RingProps {
  label: string;
  /** From 0 to 100, as is `target`. */
  value: number;
  target?: number;
  tone?: Tone;
}

/** One percentage, large. */
export function Ring({ label, value, target, tone = "accent" }: RingProps) {
  const circle = { r: 42, pathLength: 100, transform: "rotate(-90)" };
  return (
    <svg
      className="ring"
      data-tone={tone}
      viewBox="-50 -50 100 100"
      role="img"
      aria-label={`${label}: ${percent(value)}`}
    >
      <circle {...circle} />
      <circle {...circle} className="ring-value" strokeDasharray={`${value} 100`} />
      {target !== undefined && <line y1={-34} y2={-50} transform={`rotate(${3.6 * target})`} />}
      <text textAnchor="middle" dominantBaseline="central">
        {percent(value)}
      </text>
    </svg>
  );
}

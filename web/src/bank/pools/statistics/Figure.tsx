import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { number, percent } from "../../../platform/language/format.ts";
import "./statistics.css";

const withMinus = (figure: string) => figure.replace("-", "−");

export const decimal = (figure: number | null) =>
  figure === null ? null : withMinus(number(figure, { maximumFractionDigits: 2, signDisplay: "negative" }));

export const inPercent = (share: number | null) =>
  share === null ? null : withMinus(percent(Math.round(100 * share), { signDisplay: "negative" }));

interface FigureProps {
  name: string;
  /** Null where the figure is undefined, as a correlation is when everyone has the same points. */
  value: string | null;
  unit?: string;
  /** What it means. */
  children: ReactNode;
}

/** One entry of a `dl.figures`. */
export function Figure({ name, value, unit, children }: FigureProps) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {value === null ? <span className="muted">{t`Cannot be told`}</span> : <strong>{value}</strong>}{" "}
        {value !== null && <span className="muted small">{unit}</span>}
      </dd>
      <dd className="muted small">{children}</dd>
    </div>
  );
}

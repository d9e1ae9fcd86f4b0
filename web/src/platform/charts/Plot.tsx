import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { number } from "../language/format.ts";
import { inOrder } from "../text/markers.tsx";
import { Disclosure } from "../ui/Disclosure.tsx";
import { percent, spaced } from "./scale.ts";
import "./charts.css";

export interface ChartProps {
  /** What the picture shows, for those who cannot see it. */
  summary: string;
  /** What the labels along the bottom are, such as "Day". */
  across: string;
}

interface PlotProps extends ChartProps {
  ticks: number[];
  /** How a value is written, if not as a plain number. */
  spell?(value: number): string;
  /** The names of each row's values. */
  names: string[];
  rows: { label: string; values: number[] }[];
  legend?: ReactNode;
  children: ReactNode;
}

/** As many as a phone has room for. */
const MOST_LABELS = 4;

/** The middle of a row's share of the width. */
export const middleOf = (row: number, rows: number) => (row + 0.5) / rows;

/** The axes around a chart's marks, and its numbers as a table. */
export function Plot({ summary, across, ticks, spell = number, names, rows, legend, children }: PlotProps) {
  const height = (tick: number) => percent(1 - tick / (ticks.at(-1) ?? 1));
  return (
    <figure className="plot stack tight">
      {legend && <div className="plot-legend cluster muted small">{legend}</div>}
      <div className="plot-area" dir="ltr">
        <svg role="img" aria-label={summary}>
          {ticks.map((tick) => (
            <g key={tick}>
              <line className="plot-rule" x2="100%" y1={height(tick)} y2={height(tick)} />
              <text x={-8} y={height(tick)} textAnchor="end" dominantBaseline="middle">
                {spell(tick)}
              </text>
            </g>
          ))}
          {spaced(rows.length, MOST_LABELS).map((row) => (
            <text key={row} x={percent(middleOf(row, rows.length))} y="100%" dy={20} textAnchor="middle">
              {rows[row]?.label}
            </text>
          ))}
          {children}
        </svg>
      </div>
      <Disclosure summary={t`As a table`}>
        <table className="plot-table">
          <thead>
            <tr>{inOrder([across, ...names].map(headerOfColumn))}</tr>
          </thead>
          <tbody>{inOrder(rows.map((row) => tableRow(row, spell)))}</tbody>
        </table>
      </Disclosure>
    </figure>
  );
}

const headerOfColumn = (name: string) => <th scope="col">{name}</th>;

function tableRow({ label, values }: PlotProps["rows"][number], spell: (value: number) => string) {
  const cell = (value: number) => <td>{spell(value)}</td>;
  return (
    <tr>
      <th scope="row">{label}</th>
      {inOrder(values.map(cell))}
    </tr>
  );
}

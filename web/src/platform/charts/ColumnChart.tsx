import { inOrder } from "../text/markers.tsx";
import { type ChartProps, middleOf, Plot } from "./Plot.tsx";
import { percent, ticksUpTo } from "./scale.ts";

interface Column {
  label: string;
  /** One for each series, from the bottom up. */
  values: number[];
}

interface ColumnChartProps extends ChartProps {
  series: [string] | [string, string];
  columns: Column[];
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Counts side by side, such as a histogram. A second series stands on the first. */
export function ColumnChart({ series, columns, ...chart }: ColumnChartProps) {
  const ticks = ticksUpTo(Math.max(0, ...columns.map(({ values }) => sum(values))));
  const top = ticks.at(-1) ?? 1;
  const width = Math.min(0.72 / columns.length, 0.12);

  const column = ({ label, values }: Column, position: number) => (
    <g>
      <title>{`${label}: ${series.map((name, index) => `${name} ${values[index]}`).join(", ")}`}</title>
      {series.map((name, index) => (
        <rect
          key={name}
          className={`series-${index}`}
          x={percent(middleOf(position, columns.length) - width / 2)}
          y={percent(1 - sum(values.slice(0, index + 1)) / top)}
          width={percent(width)}
          height={percent((values[index] ?? 0) / top)}
        />
      ))}
    </g>
  );
  const legend = series.map((name, index) => (
    <span key={name}>
      <svg aria-hidden="true">
        <rect className={`series-${index}`} x={1} y={1} width={10} height={10} />
      </svg>
      {name}
    </span>
  ));
  return (
    <Plot {...chart} ticks={ticks} names={series} rows={columns} legend={series.length > 1 && legend}>
      {inOrder(columns.map(column))}
    </Plot>
  );
}

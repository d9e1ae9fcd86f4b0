import { t } from "@lingui/core/macro";
import { percent as spelled } from "../language/format.ts";
import { inOrder } from "../text/markers.tsx";
import { type ChartProps, middleOf, Plot } from "./Plot.tsx";
import { percent } from "./scale.ts";

interface Point {
  label: string;
  /** From 0 to 100. */
  value: number;
}

interface LineChartProps extends ChartProps {
  name: string;
  points: Point[];
  target?: number;
}

/** Percentages, one after another. */
export function LineChart({ name, points, target, ...chart }: LineChartProps) {
  const x = (position: number) => percent(middleOf(position, points.length));
  const y = (value: number) => percent(1 - value / 100);

  function point({ label, value }: Point, position: number) {
    const next = points[position + 1];
    return (
      <>
        {next && <line className="plot-line" x1={x(position)} y1={y(value)} x2={x(position + 1)} y2={y(next.value)} />}
        <circle className="series-0" cx={x(position)} cy={y(value)} r={points.length > 30 ? 2 : 4}>
          <title>{`${label}: ${spelled(value)}`}</title>
        </circle>
      </>
    );
  }
  const legend = target !== undefined && (
    <span>
      <svg aria-hidden="true">
        <line className="plot-target" x2={12} y1={6} y2={6} />
      </svg>
      {t`Target, ${{ percent: spelled(target) }}`}
    </span>
  );
  const rows = points.map(({ label, value }) => ({ label, values: [value] }));
  return (
    <Plot {...chart} ticks={[0, 25, 50, 75, 100]} spell={spelled} names={[name]} rows={rows} legend={legend}>
      {target !== undefined && <line className="plot-target" x2="100%" y1={y(target)} y2={y(target)} />}
      {inOrder(points.map(point))}
    </Plot>
  );
}

import { plural, t } from "@lingui/core/macro";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { number, percent } from "../../../platform/language/format.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { mayGrade } from "../../evaluations/evaluations.ts";
import { type Evaluation, type Outcome, refreshGrades } from "../grading.ts";
import "./late.css";

type Late = NonNullable<Outcome["late"]>;

const WAIVER = "/app/api/evaluations/{id}/waivers/{studentId}";

/** In the table of results. */
export function LateCell({ evaluation, student }: { evaluation: Evaluation; student: Schemas["StudentResult"] }) {
  const late = student.outcome?.late;
  if (!late) return null;
  const { id } = evaluation;
  return (
    <span className="sheet-action">
      <span>
        {plural({ count: late.days }, { one: "# day", other: "# days" })}{" "}
        <span className="sheet-note">
          {late.waived ? t`waived` : t`${{ penalty: percent(late.percent) }} off ${{ points: number(late.earned) }}`}
        </span>
      </span>
      {mayGrade(evaluation) && (
        <WaiveButton evaluationId={id} student={student} late={late} onChanged={() => refreshGrades(id)} />
      )}
    </span>
  );
}

/** Under a total, for the staff and the student alike. */
export function LateSentence({ late: { days, percent: penalty, earned, waived } }: { late: Late }) {
  return (
    <p className="muted">
      {waived
        ? t`It was ${plural({ count: days }, { one: "# day", other: "# days" })} late, and the penalty is waived.`
        : t`It was ${plural(days, { one: "# day", other: "# days" })} late, which took ${{ penalty: percent(penalty) }} off the ${plural(earned, { one: "# point", other: "# points" })} that it earned.`}
    </p>
  );
}

interface WaiveButtonProps {
  evaluationId: number;
  student: { id: number; name: string };
  late: Late;
  /** Reads again what the page shows. */
  onChanged(): Promise<unknown>;
}

/** The same button takes it back, so there is no Undo that could outlast a colleague's change. */
export function WaiveButton({ evaluationId, student, late: { waived }, onChanged }: WaiveButtonProps) {
  const { name } = student;

  async function toggle() {
    const options = { params: { path: { id: evaluationId, studentId: student.id } } };
    await reply(waived ? api.DELETE(WAIVER, options) : api.PUT(WAIVER, options));
    await onChanged();
    toast(waived ? t`The late penalty holds again for ${name}.` : t`The late penalty is waived for ${name}.`);
  }

  const label = waived ? t`Undo waiver for ${name}` : t`Waive for ${name}`;
  return (
    <ActionButton small aria-label={label} action={toggle}>
      {waived ? t`Undo waiver` : t`Waive`}
    </ActionButton>
  );
}

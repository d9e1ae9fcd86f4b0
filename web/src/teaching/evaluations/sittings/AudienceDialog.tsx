import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { type Choice, Choices } from "../../../platform/ui/Choices.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { groupsOf } from "../../classrooms/roster/groups.ts";
import type { Student } from "../../classrooms/roster/students.ts";
import { StudentPicker } from "../../classrooms/StudentPicker.tsx";
import type { Evaluation } from "../evaluations.ts";
import { described } from "./AudienceLine.tsx";
import { type Audience, isAmong, isIn, saveAudience } from "./sittings.ts";

const REACHES: Choice<"everyone" | "some">[] = [
  { value: "everyone", label: t`Everyone` },
  { value: "some", label: t`Some groups or students` },
];

interface AudienceDialogProps {
  evaluation: Evaluation;
  roster: Student[];
  saved: Audience | null;
  onClose(): void;
}

export function AudienceDialog({ evaluation, roster, saved, onClose }: AudienceDialogProps) {
  const [reach, setReach] = useState<"everyone" | "some">(saved ? "some" : "everyone");
  const [some, setSome] = useState(saved ?? { groups: [], studentIds: [] });
  const audience = reach === "some" ? some : null;
  const onRoster = groupsOf(roster);
  // One that has been emptied or renamed since must still be there to untick.
  const gone = saved?.groups.filter((name) => !onRoster.some((group) => group.name === name)) ?? [];
  const groups = [...onRoster, ...gone.map((name) => ({ name, members: roster.filter((one) => isIn(one, name)) }))];

  async function save() {
    if (audience && audience.groups.length + audience.studentIds.length === 0) {
      throw new Error(t`Choose at least one group or student.`);
    }
    await saveAudience(evaluation.id, audience);
    toast(described(audience, roster));
  }

  const tick = (group: string, isTicked: boolean) =>
    setSome({ ...some, groups: isTicked ? [...some.groups, group] : some.groups.filter((name) => name !== group) });
  const note = (student: Student) =>
    isAmong({ groups: some.groups, studentIds: [] }, student) ? t`Included by their group` : undefined;
  return (
    <FormDialog title={t`Who it is for`} action={t`Save`} onSubmit={save} onClose={onClose}>
      <Choices
        legend={t`It is for`}
        inline
        choices={REACHES}
        value={reach}
        onChange={setReach}
        hint={audience && t`The others do not see it, and are not counted as absent.`}
      />
      {audience && groups.length > 0 && (
        <fieldset className="choices">
          <legend>{t`Groups, with whoever joins them later`}</legend>
          <div className="group-ticks">
            {groups.map(({ name, members }) => (
              <Checkbox
                key={name}
                label={t`${name} (${plural({ count: members.length }, { one: "# student", other: "# students" })})`}
                checked={some.groups.includes(name)}
                onChange={(isTicked) => tick(name, isTicked)}
              />
            ))}
          </div>
        </fieldset>
      )}
      {audience && (
        <StudentPicker
          legend={t`Students`}
          students={roster}
          chosen={some.studentIds}
          note={note}
          onChange={(studentIds) => setSome({ ...some, studentIds })}
        />
      )}
    </FormDialog>
  );
}

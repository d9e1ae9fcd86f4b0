import { parseDate } from "@internationalized/date";
import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, byId } from "../../../platform/api/client.ts";
import { locale } from "../../../platform/language/locale.ts";
import { startOf } from "../../../platform/text/time.ts";
import { dateOf } from "../../../platform/text/wallTime.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { classroomAddress, type Place } from "../../classrooms/classrooms.ts";
import { changed } from "../../courses/courses.ts";
import { adoptZone, zoneOf } from "../../courses/timeZone.ts";
import { datesOf, listQuery, type Summary } from "../evaluations.ts";
import { nextYear } from "./nextName.ts";

const YEAR_OF_WEEKS = 52 * 7;

const fullDate = new Intl.DateTimeFormat(locale, { dateStyle: "full" });

export default function CopyClassroom({ course, classroom }: Place) {
  const evaluations = useQuery(listQuery(course.id, classroom.id));
  const dialog = (close: () => void) => (
    <Dialog title={t`Copy the classroom`} onClose={close}>
      <Loaded query={evaluations}>
        {(all) => (
          <CopyForm {...{ course, classroom }} evaluations={all.filter((one) => !one.archived)} onClose={close} />
        )}
      </Loaded>
    </Dialog>
  );
  return (
    <Card
      title={t`Next year`}
      description={t`A copy has drafts of all its evaluations with their dates moved, and no students.`}
      action={
        <DialogButton icon="copy" dialog={dialog}>
          {t`Copy the classroom`}
        </DialogButton>
      }
    />
  );
}

function consequence(days: number): string {
  const distance = Math.abs(days);
  if (days === 0) return t`Every date stays as it is.`;
  if (days % 7 === 0)
    return t`Every date moves by ${plural({ count: distance / 7 }, { one: "# week", other: "# weeks" })}, and keeps its weekday and its hour.`;
  return t`Every date moves by ${plural({ count: distance }, { one: "# day", other: "# days" })}, so it keeps its hour but falls on another weekday.`;
}

function CopyForm({ course, classroom, evaluations, onClose }: Place & { evaluations: Summary[]; onClose(): void }) {
  const [, navigate] = useLocation();
  const earliest = evaluations.flatMap(datesOf).sort((a, b) => Date.parse(a) - Date.parse(b))[0];
  const start = earliest === undefined ? undefined : dateOf(earliest, zoneOf(course));
  const [typed, setTyped] = useState(start?.add({ days: YEAR_OF_WEEKS }).toString() ?? "");
  const days = start && /^\d{4}-\d\d-\d\d$/.test(typed) ? parseDate(typed).compare(start) : undefined;

  async function create({ text }: Fields) {
    await adoptZone(course);
    const body = { name: text("name"), daysLater: days ?? YEAR_OF_WEEKS };
    const { id } = await changed(api.POST("/app/api/classrooms/{id}/copy", { ...byId(classroom.id), body }));
    onClose();
    navigate(classroomAddress(id));
    toast(t`This is the new classroom. Import its class list, and look over the dates before you schedule each draft.`);
  }

  return (
    <Form onSubmit={create}>
      <TextField label={t`Name`} name="name" defaultValue={nextYear(classroom.name)} autoComplete="off" required />
      {start && (
        <TextField
          label={t`The new term starts on`}
          hint={
            <>
              {t`This term’s first date is ${{ date: fullDate.format(startOf(start.toString())) }}.`}{" "}
              {days !== undefined && consequence(days)}
            </>
          }
          name="daysLater"
          type="date"
          max="9999-12-31"
          required
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <p className="small">
        <Trans>
          <strong>The copy has</strong>{" "}
          <Plural value={{ count: evaluations.length }} one="# evaluation" other="# evaluations" /> as drafts, with the
          questions, settings and groups’ sittings. It has the decks too, and the way that the course grade is
          calculated.
        </Trans>
      </p>
      <p className="small">
        <Trans>
          <strong>It leaves out</strong> the students with their results and their own exceptions, the polls, and
          archived evaluations. Each access code is made anew.
        </Trans>
      </p>
      <FormActions action={t`Copy the classroom`} onCancel={onClose} />
    </Form>
  );
}

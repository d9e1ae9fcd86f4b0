import { t } from "@lingui/core/macro";
import { useState } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import type { Progress } from "../practice.ts";
import { savePlan } from "./plan.ts";

type Weekday = Schemas["Weekday"];

const WEEKDAYS: [Weekday, string][] = [
  ["monday", t`Monday`],
  ["tuesday", t`Tuesday`],
  ["wednesday", t`Wednesday`],
  ["thursday", t`Thursday`],
  ["friday", t`Friday`],
  ["saturday", t`Saturday`],
  ["sunday", t`Sunday`],
];

type Numeric = "target" | "minutesPerDay" | "newPerDay" | "reviewsPerDay";

export function PlanDialog({ progress: { poolId, plan, exam }, onClose }: { progress: Progress; onClose(): void }) {
  // A closed disclosure has no fields, so the values are kept here.
  const [draft, setDraft] = useState(plan);
  const restDays = draft.restDays ?? [];
  const hasLimits = [plan.minutesPerDay, plan.newPerDay, plan.reviewsPerDay, plan.restDays?.[0]].some(
    (value) => value !== null && value !== undefined,
  );

  async function save({ text }: Fields) {
    await savePlan(poolId, { ...draft, examDate: text("examDate") || null });
    onClose();
  }
  const rest = (day: Weekday, rests: boolean) =>
    setDraft({ ...draft, restDays: rests ? [...restDays, day] : restDays.filter((other) => other !== day) });
  const number = (name: Numeric, min: number, max: number) =>
    ({
      name,
      min,
      max,
      type: "number",
      inputMode: "numeric",
      defaultValue: draft[name] ?? "",
      onChange: ({ target: { value } }: { target: HTMLInputElement }) =>
        setDraft({ ...draft, [name]: value ? Number(value) : null }),
    }) as const;
  return (
    <Dialog title={t`Study plan`} onClose={onClose}>
      <Form onSubmit={save}>
        <div className="columns">
          <TextField
            label={t`Exam date`}
            name="examDate"
            type="date"
            defaultValue={exam?.date}
            hint={t`Empty for none.`}
          />
          <TextField
            label={t`Target, in %`}
            placeholder="80"
            hint={t`A higher one takes more work.`}
            {...number("target", 1, 100)}
          />
        </div>
        <Disclosure summary={t`Rest days and daily limits`} startsOpen={hasLimits}>
          <fieldset className="rest-days">
            <legend>{t`Rest days`}</legend>
            {WEEKDAYS.map(([day, name]) => (
              <Checkbox
                key={day}
                label={name}
                checked={restDays.includes(day)}
                onChange={(rests) => rest(day, rests)}
              />
            ))}
          </fieldset>
          <div className="columns">
            <TextField label={t`Most minutes a day`} placeholder={t`No limit`} {...number("minutesPerDay", 1, 1440)} />
            <TextField label={t`Most reviews a day`} placeholder="200" {...number("reviewsPerDay", 0, 5000)} />
            <TextField
              label={t`New questions a day`}
              placeholder={t`Automatic`}
              hint={t`Empty for 20, or as many as the exam calls for.`}
              {...number("newPerDay", 0, 5000)}
            />
          </div>
        </Disclosure>
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{t`Save`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

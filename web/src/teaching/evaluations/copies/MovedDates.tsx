import { t } from "@lingui/core/macro";
import { useState } from "react";
import { daysAfter } from "../../../platform/text/wallTime.ts";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { Course } from "../../courses/courses.ts";
import { zoneOf } from "../../courses/timeZone.ts";
import { type Summary, whenIn } from "../evaluations.ts";

const MOST_DAYS = 3660;

/** The field `daysLater` of a copy, which says what the copy's dates will be. */
export function MovedDates({ course, original, days }: { course: Course; original: Summary; days?: number }) {
  const [typed, setTyped] = useState(String(days ?? ""));
  const isValid = /^\d+$/.test(typed) && Number(typed) <= MOST_DAYS;
  const moved = (at: string | null) => isValid && at && whenIn(course, daysAfter(at, Number(typed), zoneOf(course)));
  // One that was started early is copied with the opening that was planned, which only the server knows.
  const planned = original.state === "draft" || original.state === "scheduled" ? original.opensAt : null;
  const [opens, due, closes] = [planned, original.dueAt, original.closesAt].map(moved);
  const dates = [
    opens && t`It opens at ${{ when: opens }}.`,
    due && t`It is due at ${{ when: due }}.`,
    closes && t`It closes at ${{ when: closes }}.`,
  ];
  return (
    <TextField
      label={t`Days later`}
      hint={isValid ? dates.filter(Boolean).join(" ") : t`If empty, the copy has no dates. With 0 it has the same.`}
      name="daysLater"
      type="number"
      min={0}
      max={MOST_DAYS}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
}

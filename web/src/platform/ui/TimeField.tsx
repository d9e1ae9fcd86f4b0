import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { ApiError } from "../api/client.ts";
import { dateAndTime } from "../text/time.ts";
import { clockOf, isSecond, momentOf, momentsOf, type WallTime, withTurn } from "../text/wallTime.ts";
import { agreesWithDevice, spelledZone } from "../text/zones.ts";
import { Checkbox } from "./Checkbox.tsx";
import { TextField } from "./Field.tsx";

interface TimeFieldProps {
  label: string;
  name: string;
  hint?: ReactNode;
  disabled?: boolean;
  required?: boolean;
  zone: string;
  value: WallTime;
  onChange(value: WallTime): void;
}

/** A date and a time on the clocks of a zone, which need not be the device's. */
export function TimeField({ zone, value, hint, onChange, ...field }: TimeFieldProps) {
  const at = momentOf(value, zone);
  const here =
    at && !agreesWithDevice(at, zone) && t`On this device, that is ${{ at: dateAndTime(at.toISOString()) }}.`;
  return (
    <div className="stack tight">
      <TextField
        {...field}
        type="datetime-local"
        max="9999-12-31T23:59"
        hint={here || hint}
        value={clockOf(value)}
        onChange={({ target }) => onChange(target.value)}
      />
      {momentsOf(value, zone).length > 1 && (
        <Checkbox
          label={t`The clocks go back, so this time comes twice. Take the second.`}
          disabled={field.disabled}
          checked={isSecond(value)}
          onChange={(second) => onChange(withTurn(value, second))}
        />
      )}
    </div>
  );
}

/** For the API. It refuses as the server would, so that the reason shows beside the field. */
export function instantOf(field: string, time: WallTime, zone: string): string {
  const at = momentOf(time, zone);
  if (at) return at.toISOString();
  const message = t`The clocks in ${{ zone: spelledZone(zone) }} skip this time as they go forward. Choose an earlier or a later one.`;
  throw new ApiError(422, { message, details: [{ field, message }] });
}

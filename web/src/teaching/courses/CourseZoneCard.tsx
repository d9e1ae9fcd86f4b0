import { t } from "@lingui/core/macro";
import { deviceTimeZone } from "../../identity/account/timeZone.ts";
import { api, byId } from "../../platform/api/client.ts";
import { spelledZone, zoneOptions } from "../../platform/text/zones.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { type Course, changed } from "./courses.ts";
import { zoneOf } from "./timeZone.ts";

export function CourseZoneCard({ course }: { course: Course }) {
  const [zone, device] = [zoneOf(course), deviceTimeZone()];

  async function save({ text }: Fields) {
    const body = { timeZone: text("timeZone") };
    const saved = await changed(api.PATCH("/app/api/courses/{id}", { ...byId(course.id), body }));
    toast(t`The course’s dates are now in ${{ zone: spelledZone(zoneOf(saved)) }}.`);
  }

  return (
    <Card
      title={t`Dates`}
      description={t`The staff type and read all dates in this zone. Changing it moves no deadline: each is only shown on other clocks.`}
    >
      <Form onSubmit={save}>
        <div className="columns">
          <SelectField
            label={t`Time zone`}
            name="timeZone"
            defaultValue={zone}
            hint={
              course.timeZone === null
                ? t`The course has none yet, so each of the staff goes by their own device.`
                : zone !== device && t`This device is set to ${{ zone: spelledZone(device) }}.`
            }
            options={zoneOptions(zone, device)}
          />
        </div>
        <div className="cluster">
          <SubmitButton variant="secondary">{t`Save time zone`}</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}

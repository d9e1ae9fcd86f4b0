import { t } from "@lingui/core/macro";
import { refreshPools } from "../../bank/pools/pools.ts";
import { setMe, useMe } from "../../identity/account/session.ts";
import { deviceTimeZone } from "../../identity/account/timeZone.ts";
import { api, reply } from "../../platform/api/client.ts";
import { spelledZone, zoneOptions } from "../../platform/text/zones.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { toast } from "../../platform/ui/Toast.tsx";

async function save({ text }: Fields) {
  const me = await reply(api.PUT("/app/api/me/time-zone", { body: { timeZone: text("timeZone") } }));
  setMe(me);
  await refreshPools();
  toast(t`Your day now begins at midnight in ${{ timeZone: spelledZone(me.timeZone ?? "UTC") }}.`);
}

export function TimeZoneCard() {
  const device = deviceTimeZone();
  const own = useMe().timeZone ?? device;
  return (
    <Card
      title={t`Your day`}
      description={t`Each day’s practice begins at midnight in this zone, on all your devices.`}
    >
      <Form onSubmit={save}>
        <div className="columns">
          <SelectField
            label={t`Time zone`}
            name="timeZone"
            defaultValue={own}
            hint={own === device ? undefined : t`This device is set to ${{ device: spelledZone(device) }}.`}
            options={zoneOptions(own, device)}
          />
        </div>
        <div className="cluster">
          <SubmitButton variant="secondary">{t`Save time zone`}</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}

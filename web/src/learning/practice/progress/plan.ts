import { refreshPools } from "../../../bank/pools/pools.ts";
import { ownClock } from "../../../identity/account/timeZone.ts";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";

export async function savePlan(id: number, body: Schemas["Plan"]) {
  await reply(api.PUT("/app/api/pools/{id}/plan", { params: { path: { id }, query: await ownClock() }, body }));
  await refreshPools();
}

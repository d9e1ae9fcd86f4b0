import { api, reply } from "../../platform/api/client.ts";
import { ME_KEY, queryClient } from "../../platform/api/queries.ts";
import { type Me, setMe } from "./session.ts";

export const deviceTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Gives an account with no time zone this device's. If it is left with none, a request says what the clock shows. */
export async function ownClock(): Promise<{ utcOffset?: number }> {
  const me = queryClient.getQueryData<Me | null>(ME_KEY);
  // An admin who views a student's pages may be anywhere.
  if (me?.timeZone || me?.viewedBy) return {};
  try {
    setMe(await reply(api.POST("/app/api/me/time-zone", { body: { timeZone: deviceTimeZone() } })));
    return {};
  } catch {
    return { utcOffset: -new Date().getTimezoneOffset() };
  }
}

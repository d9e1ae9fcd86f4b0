import { useMutation } from "@tanstack/react-query";
import { api, reply } from "../../platform/api/client.ts";
import { queryClient } from "../../platform/api/queries.ts";
import { toastFailure } from "../../platform/ui/Toast.tsx";
import { setMe } from "../account/session.ts";

const PATH = "/app/api/admin/super-powers";

/** They change what any request may return, so everything is loaded again. */
export const reloadEverything = () => queryClient.invalidateQueries();

export function useSuperPowersSwitch() {
  return useMutation({
    mutationFn: (on: boolean) => reply(on ? api.POST(PATH) : api.DELETE(PATH)),
    onError: toastFailure,
    onSuccess(me) {
      setMe(me);
      reloadEverything();
    },
  });
}

import { useMutation } from "@tanstack/react-query";
import { setMe } from "../account/session.ts";
import { api, reply } from "../api/client.ts";
import { queryClient } from "../api/queries.ts";
import { toastFailure } from "../ui/Toast.tsx";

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

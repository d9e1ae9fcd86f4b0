import { t } from "@lingui/core/macro";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { each } from "../../bank/questions/shared/lists.ts";
import { api, reply } from "../../platform/api/client.ts";
import { useDebounced } from "../../platform/ui/useDebounced.ts";

const TYPING_PAUSE_MS = 150;

/** The question as it will be sent, so that a name which no roster has is seen before it goes. */
export function Outgoing({ draft }: { draft: string }) {
  const labelId = useId();
  const question = useDebounced(draft, TYPING_PAUSE_MS);
  const preview = useQuery({
    queryKey: ["help", "preview", question],
    queryFn: ({ signal }) => reply(api.POST("/app/api/help/preview", { body: { question }, signal })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const isBehind = question !== draft || preview.isFetching;

  return (
    <div className="help-outgoing small">
      <p id={labelId} className="muted">
        {t`The model’s provider will get this. Only marked names are hidden.`}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what can take the focus */}
      <section dir="auto" aria-labelledby={labelId} aria-busy={isBehind || undefined} tabIndex={0}>
        {preview.error?.message}
        {each(preview.data?.pieces ?? [], ({ sent, hides }) => (hides ? <mark title={hides}>{sent}</mark> : sent))}
        {isBehind && "…"}
      </section>
    </div>
  );
}

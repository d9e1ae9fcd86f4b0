import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, asRepeated, reply } from "../../../platform/api/client.ts";
import { serverNow } from "../../../platform/api/clock.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { QrCode } from "../../../platform/ui/QrCode.tsx";
import { timed } from "../exam.ts";
import { when } from "../words.ts";
import { useFiles } from "./useFiles.ts";
import "./attachments.css";

interface PhoneDialogProps {
  itemId: number;
  part: number | null;
  limit: number;
  added: number;
  onClose(): void;
}

const isLoopback = (url: string) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

export function PhoneDialog({ itemId, part, limit, added, onClose }: PhoneDialogProps) {
  const { attemptId: id, expectPhone } = useFiles();
  const {
    data: link,
    error,
    isFetching,
    refetch,
  } = useQuery({
    queryKey: ["phone-link", id, itemId, part],
    async queryFn() {
      const options = { params: { path: { id, itemId } }, body: { part }, ...asRepeated() };
      const link = timed(await reply(api.POST("/app/api/attempts/{id}/answers/{itemId}/phone-link", options)));
      expectPhone(link.expiresAt);
      return link;
    },
    staleTime: "static",
    gcTime: 0,
  });

  const [expired, expire] = useState<string>();
  useEffect(() => {
    if (!link) return;
    const timer = setTimeout(() => expire(link.url), Date.parse(link.expiresAt) - serverNow());
    return () => clearTimeout(timer);
  }, [link]);
  const live = link?.url === expired ? undefined : link;

  return (
    <Dialog title={t`Add a photo from your phone`} onClose={onClose}>
      <p>{t`Point your phone’s camera at this code. It can only add files to this answer, and needs no sign-in.`}</p>
      <div className="phone-code">
        {live ? (
          <a href={live.url} target="_blank" rel="noreferrer">
            <QrCode text={live.url} label={t`The link for your phone`} />
          </a>
        ) : isFetching ? (
          <p className="muted" aria-busy>
            {t`Making a code…`}
          </p>
        ) : (
          <Button onClick={() => refetch()}>{link ? t`Make a new code` : t`Try again`}</Button>
        )}
      </div>
      <p className="muted small" role="status">
        {live && t`It works until ${{ when: when(live.expiresAt) }}, also after you close this.`}
        {link && !live && t`The code has expired.`} {t`${added} of ${limit} added.`}
      </p>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          {t`Done`}
        </Button>
      </DialogActions>
      {error && !isFetching && <Notice tone="danger">{error.message}</Notice>}
      {live && isLoopback(live.url) && (
        <Notice tone="warning">{t`This server’s address works only on its own computer, so a phone cannot open it.`}</Notice>
      )}
    </Dialog>
  );
}

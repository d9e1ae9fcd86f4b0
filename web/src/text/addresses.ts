/** Where a link may lead: to the web or to a mail program, and so never to a script. */
export function safeLink(href: string): string | undefined {
  if (!URL.canParse(href)) return undefined;
  const url = new URL(href);
  return ["http:", "https:", "mailto:"].includes(url.protocol) ? url.href : undefined;
}

/** Only the pool's own images load: one from elsewhere would tell its host who is reading. */
export function imageSource(href: string, poolId: number | undefined): string | undefined {
  const id = /^image:([0-9a-f]{32})$/.exec(href)?.[1];
  return id && poolId !== undefined ? `/app/api/pools/${poolId}/images/${id}` : undefined;
}

let skew = 0;

/** The time by the server's clock, to within a second or two. The device's own may be far off. */
export const serverNow = () => Date.now() + skew;

export function noteServerTime(response: Response) {
  const date = Date.parse(response.headers.get("date") ?? "");
  if (!Number.isNaN(date)) skew = date - Date.now();
}

/** Where a link may lead: to the web or to a mail program, and so never to a script. */
export function safeLink(href: string): string | undefined {
  if (!URL.canParse(href)) return undefined;
  const url = new URL(href);
  return ["http:", "https:", "mailto:"].includes(url.protocol) ? url.href : undefined;
}

/** The address under which a text's images are fetched. It depends on what gives the reader the right to see them. */
export type ImageBase =
  | `/app/api/${"pools" | "evaluations" | "attempts" | "polls"}/${number}/images`
  | `/app/api/evaluations/${number}/marking/images`
  | `/app/api/${"ballots" | "me/ballots"}/${string}/images`;

export const poolImages = (id: number): ImageBase => `/app/api/pools/${id}/images`;
export const evaluationImages = (id: number): ImageBase => `/app/api/evaluations/${id}/images`;
export const markingImages = (id: number): ImageBase => `/app/api/evaluations/${id}/marking/images`;
export const attemptImages = (id: number): ImageBase => `/app/api/attempts/${id}/images`;

export const isSound = (href: string) => href.startsWith("image:sound-");

const IMAGE = "image:((?:sound-)?[0-9a-f]{32})";
const [ONE_IMAGE, EACH_IMAGE] = [new RegExp(`^${IMAGE}$`), new RegExp(IMAGE, "g")];

/** Only this server's own images load: one from elsewhere would tell its host who is reading. */
export function imageSource(href: string, images: ImageBase | undefined): string | undefined {
  const id = ONE_IMAGE.exec(href)?.[1];
  return id && images ? `${images}/${id}` : undefined;
}

/** The addresses of the pictures and sounds that a text names. */
export const imageSourcesIn = (text: string, images: ImageBase) =>
  [...text.matchAll(EACH_IMAGE)].map(([, id]) => `${images}/${id}`);

import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";
import { serverForTest } from "./server.ts";

export const SENDER = "quizhall@example.org";

export interface Letter {
  from?: string;
  to: string[];
  subject?: string;
  link: string;
}

/** Quizhall, and what a real SMTP server has taken from it so far. */
export async function serverWithMail() {
  const letters: Letter[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 1,
    async onData(stream, { envelope }, accept) {
      const { from, subject, text = "" } = await PostalMime.parse(await buffer(stream));
      const to = envelope.rcptTo.map(({ address }) => address);
      letters.push({ from: from?.address, to, subject, link: /http\S+/.exec(text)?.[0] ?? "" });
      accept();
    },
  });
  await new Promise<void>((resolve) => smtp.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => new Promise<void>((resolve) => smtp.close(resolve)));

  const { port } = smtp.server.address() as AddressInfo;
  const server = await serverForTest({ env: { QUIZ_SMTP_URL: `smtp://127.0.0.1:${port}`, QUIZ_SMTP_FROM: SENDER } });
  return { server, letters };
}

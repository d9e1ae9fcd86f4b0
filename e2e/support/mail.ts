import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";
import { serverForTest } from "./server.ts";

export const SENDER = "quizhall@example.org";

export const TRY_LATER = 451;
export const NO_SUCH_MAILBOX = 550;

export interface Letter {
  from?: string;
  to: string[];
  subject?: string;
  link: string;
}

/** Quizhall, and what a real SMTP server has taken from it so far. That refuses each address in `refusals` with its code. */
export async function serverWithMail() {
  const letters: Letter[] = [];
  const refusals = new Map<string, number>();
  const smtp = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 1,
    onRcptTo({ address }, _, answer) {
      const responseCode = refusals.get(address);
      answer(responseCode ? Object.assign(new Error("The mailbox is unavailable"), { responseCode }) : undefined);
    },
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
  return { server, letters, refusals };
}

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import PostalMime from "postal-mime";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { setupLink } from "../support/people.ts";
import { serverForTest } from "../support/server.ts";
import { Person } from "./school.ts";

const PASSWORD = "p@ss word/1";
const LOGIN = `quizhall:${encodeURIComponent(PASSWORD)}`;
/** It reaches the listener on loopback, and Quizhall does not take it for this machine. */
const ELSEWHERE = "0.0.0.0";

const folder = mkdtempSync(join(tmpdir(), "quizhall-certificates-"));
afterAll(() => rmSync(folder, { recursive: true }));

beforeAll(() => {
  const make = (name: string, ...more: string[]) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    const request = ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", `${name}.pem`, ...more];
    execFileSync("openssl", request, { cwd: folder, stdio: "pipe" });
  };
  const leaf = (issuer: string, names: string) => [
    ...["-CA", `${issuer}.pem`, "-CAkey", `${issuer}.key`],
    ...["-addext", `subjectAltName=${names}`, "-addext", "basicConstraints=CA:FALSE"],
  ];
  make("authority");
  make("stranger");
  make("trusted", ...leaf("authority", `IP:${ELSEWHERE}`));
  make("misnamed", ...leaf("authority", "DNS:other.example"));
  make("untrusted", ...leaf("stranger", `IP:${ELSEWHERE}`));
});

const certified = (name: string) => ({
  key: readFileSync(join(folder, `${name}.key`)),
  cert: readFileSync(join(folder, `${name}.pem`)),
});

/** A mail server that would take a password in clear, and a Quizhall that reaches it by `address`. */
async function mailing(address: (port: number) => string, options: SMTPServerOptions = {}) {
  const logins: { password?: string; secure: boolean }[] = [];
  const letters: { messageId?: string; greeting: string; secure: boolean }[] = [];
  const smtp = new SMTPServer({
    ...certified("trusted"),
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, { secure }, accept) {
      logins.push({ password, secure });
      accept(null, { user: username });
    },
    async onData(stream, { hostNameAppearsAs, secure }, accept) {
      const { messageId } = await PostalMime.parse(await buffer(stream));
      letters.push({ messageId, greeting: hostNameAppearsAs, secure });
      accept();
    },
    ...options,
  });
  // A client that refuses the certificate breaks the handshake off.
  smtp.on("error", () => undefined);
  await new Promise<void>((resolve) => smtp.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => new Promise<void>((resolve) => smtp.close(resolve)));

  const env = {
    QUIZ_SMTP_URL: address((smtp.server.address() as AddressInfo).port),
    QUIZ_SMTP_FROM: "Quizhall <quiz@school.example>",
    SSL_CERT_FILE: join(folder, "authority.pem"),
  };
  const server = await serverForTest({ env, keepsLog: true });
  const admin = await Person.byLink(server, await setupLink(server));
  const post = (path: string, body?: object) => admin.json(server, "POST", `/app/api/${path}`, body);
  return { server, admin, post, logins, letters };
}

test.each([
  ["TLS", (port) => `smtps://${LOGIN}@${ELSEWHERE}:${port}`, true],
  ["STARTTLS", (port) => `smtp://${LOGIN}@${ELSEWHERE}:${port}?tls=required`, false],
  ["STARTTLS that only the password asks for", (port) => `smtp://${LOGIN}@${ELSEWHERE}:${port}`, false],
])("letters go over %s, each with its own id and from a real name", async (_, address, secure) => {
  const { post, logins, letters } = await mailing(address, { secure });
  for (const email of ["ada@example.org", "ben@example.org"]) await post("admin/users", { email });
  const letter = {
    secure: true,
    greeting: "school.example",
    messageId: expect.stringMatching(/^<\S+@school\.example>$/),
  };
  await expect.poll(() => letters).toEqual([letter, letter]);
  expect(letters[0]?.messageId).not.toBe(letters[1]?.messageId);
  expect(logins).toEqual(Array(2).fill({ password: PASSWORD, secure: true }));
});

test.each([
  ["offers no TLS", "smtp", "", () => ({ disabledCommands: ["STARTTLS"] }), "STARTTLS"],
  [
    "offers none to an opportunist",
    "smtp",
    "?tls=opportunistic",
    () => ({ disabledCommands: ["STARTTLS"] }),
    "STARTTLS",
  ],
  ["has another host's certificate", "smtp", "", () => certified("misnamed"), "certificate"],
  ["has a stranger's certificate", "smtps", "", () => ({ secure: true, ...certified("untrusted") }), "certificate"],
])("a mail server that %s gets no password", async (_, scheme, query, options, cause) => {
  const address = (port: number) => `${scheme}://${LOGIN}@${ELSEWHERE}:${port}${query}`;
  const { server, post, logins, letters } = await mailing(address, options());
  await post("admin/users", { email: "ada@example.org" });
  await expect.poll(server.logged).toMatch(new RegExp(`did not take the email.*${cause}`));
  expect([logins, letters]).toEqual([[], []]);
});

test("on loopback a password needs no TLS, and a path is the name to greet with", async () => {
  const address = (port: number) => `smtp://${LOGIN}@127.0.0.1:${port}/relay.example`;
  const { post, letters } = await mailing(address, { disabledCommands: ["STARTTLS"] });
  await post("admin/users", { email: "ada@example.org" });
  await expect.poll(() => letters).toMatchObject([{ secure: false, greeting: "relay.example" }]);
});

test("letters of all kinds share two connections, and those that were put off go later", async () => {
  const putOff = [
    [432, "4.3.2 Concurrent connections limit exceeded"],
    [550, "5.4.5 Daily user sending limit exceeded"],
    [554, "5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"],
  ] as const;
  const open = { now: 0, most: 0, served: 0 };
  const { post, letters } = await mailing((port) => `smtp://${LOGIN}@${ELSEWHERE}:${port}`, {
    async onMailFrom(_, __, answer) {
      open.most = Math.max(open.most, ++open.now);
      const [responseCode, message] = putOff[open.served++] ?? [];
      // A slow server, so that letters overlap if they may.
      await setTimeout(400);
      open.now--;
      answer(responseCode ? Object.assign(new Error(message), { responseCode }) : undefined);
    },
  });
  await post("courses", { name: "Mail", code: "M" });
  await post("courses/1/classrooms", { name: "Hall" });
  for (let number = 0; number < 8; number++) {
    await post("classrooms/1/students", { email: `student${number}@example.org`, name: `Student ${number}` });
  }
  await post("classrooms/1/invitations", {});
  for (let number = 0; number < 4; number++) await post("admin/users", { email: `teacher${number}@example.org` });
  await expect.poll(() => letters.length, { timeout: 60_000 }).toBe(12);
  expect(open.most).toBeLessThanOrEqual(2);
});

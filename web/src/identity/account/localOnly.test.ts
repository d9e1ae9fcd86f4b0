import { expect, test } from "vitest";
import { isLocalOnly } from "./localOnly.ts";

test.each([
  "127.0.0.1:8080",
  "127.1.2.3",
  "localhost",
  "quiz.localhost",
  "[::1]",
  "[::]",
  "0.0.0.0",
  "[::ffff:127.0.0.1]",
])("no other device reaches %s", (host) => expect(isLocalOnly(`http://${host}`)).toBe(true));

test.each(["192.168.1.20:8080", "quiz.example.org", "127.example.org", "localhost.example.org", "[fd00::1]"])(
  "another device may reach %s",
  (host) => expect(isLocalOnly(`http://${host}`)).toBe(false),
);

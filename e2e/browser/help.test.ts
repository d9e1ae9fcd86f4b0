import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.ts";
import {
  button,
  expectFocused,
  expectGone,
  expectShown,
  expectText,
  field,
  heading,
  link,
} from "../support/browser.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { addPerson, browseAs } from "../support/people.ts";
import { signedInTeacher } from "../support/pools.ts";
import { serverForTest } from "../support/server.ts";

const says = (content: string) => ({ role: "assistant", content });
const calls = (name: string) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "call_1", type: "function", function: { name, arguments: "{}" } }],
});

/** A server whose model gives these messages in turn, and fails once it has run out of them. */
async function serverWithModel(messages: object[]) {
  const requests: unknown[] = [];
  const origin = await serveOnLoopback(async (request, response) => {
    requests.push(await json(request));
    const message = messages.shift();
    response.writeHead(message ? 200 : 429, { "Content-Type": "application/json" });
    response.end(JSON.stringify(message ? { choices: [{ index: 0, message }] } : { error: { message: "Slow down" } }));
  });
  const env = { QUIZ_LLM_URL: `${origin.replace("localhost", "127.0.0.1")}/v1`, QUIZ_LLM_MODEL: "any" };
  return { server: await serverForTest({ env }), requests };
}

test("a teacher asks, follows a link of this site and no other, and tries again after a failure", async () => {
  const answer =
    "You have **no course** yet. See [your polls](/polls), [the manual](polls.md) or " +
    "[this](https://example.org/?Ada).\n\n![chart](https://example.org/Ada.png) https://example.org/Ada";
  const script = [calls("list_courses"), says(answer)];
  const { server, requests } = await serverWithModel(script);
  const page = await browseAs(server, addPerson(server, "Tara", "teacher"), "/settings");
  const panel = page.getByRole("complementary", { name: "Help assistant" });
  await expectFocused(heading(page, "Settings"));
  await button(page, "Help").click();
  await expectFocused(field(page, "Your question"));
  await expectAccessible(page, "help-empty");

  await page.keyboard.type("What do I teach?\n");
  await expectText(panel, "Consulted:");
  expect(JSON.stringify(requests[0])).toContain("/settings");
  const addresses = await panel.getByRole("link").evaluateAll((links) => links.map((a) => a.getAttribute("href")));
  expect(addresses).toEqual(["/polls", "/docs/polls"]);
  expect(await panel.locator("img").count()).toBe(0);
  await link(panel, "your polls").click();
  await expectShown(heading(page, "Polls"));

  await field(page, "Your question").fill("And then?");
  await button(panel, "Ask").click();
  await expectShown(panel.getByRole("alert"));
  await expectAccessible(page, "help");
  script.push(says("Make one."));
  await button(panel, "Try again").click();
  await expectText(panel, "Make one.");
  expect(JSON.stringify(requests.at(-1))).toMatch(/What do I teach\?.*no course.*And then\?/);

  await page.keyboard.press("Escape");
  await expectGone(panel);
  await expectFocused(button(page, "Help"));
  await page.keyboard.press("Enter");
  await expectText(panel, "Make one.");
});

test("the panel shows what will be sent, with the hidden names marked", async () => {
  const { server, requests } = await serverWithModel([says("STUDENT1V1 did well.")]);
  const page = await browseAs(server, addPerson(server, "Tara", "teacher"), "/settings");
  const post = (path: string, data: object) => page.request.post(`${server.url}/app/api/${path}`, { data });
  await post("courses", { name: "Networks", code: "NET" });
  await post("courses/1/classrooms", { name: "Hall" });
  await post("classrooms/1/students", { email: "sv@example.org", name: "S.Venkatesh" });
  await button(page, "Help").click();
  const before = await button(page, "Ask").boundingBox();
  await field(page, "Your question").fill("How did Venkatesh do? We call him Venky.");
  const outgoing = page.getByRole("region", { name: /provider will get/ });
  const sent = "How did STUDENT1V1 do? We call him Venky.";
  await expectText(outgoing, sent);
  expect(await outgoing.locator("mark").allInnerTexts()).toEqual(["STUDENT1V1"]);
  expect([requests, await button(page, "Ask").boundingBox()]).toEqual([[], before]);
  await expectAccessible(page, "help-outgoing");

  await button(page, "Ask").click();
  await expectText(page.getByRole("log"), "Venkatesh did well.");
  await expectGone(outgoing);
  expect(JSON.stringify(requests)).toContain(sent);
});

test("there is no help for a student, nor without a model", async () => {
  const { server } = await serverWithModel([]);
  for (const page of [await browseAs(server, addPerson(server, "Ada")), (await signedInTeacher()).page]) {
    await page.goto("/settings");
    // The dialog waits for the same reply that would bring the button.
    await button(page, "Connect an assistant").click();
    await expectShown(page.getByRole("figure", { name: "MCP address" }));
    expect(await page.getByRole("banner", { includeHidden: true }).innerText()).not.toContain("Help");
  }
});

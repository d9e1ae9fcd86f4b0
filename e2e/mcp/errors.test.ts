import { describe, expect, test } from "vitest";
import { QUIZ, questions } from "../support/bank.ts";
import { transports } from "./clients.ts";
import { call, failure, rejection } from "./results.ts";

describe.for(transports)("%s", ([, connect]) => {
  test("a missing quiz is a business error, from a tool and from a resource", async () => {
    const { client } = await connect();
    const expected = {
      errorCategory: "business",
      isRetryable: false,
      attempted: "GET /quizzes/absent/questions",
      customerMessage: expect.stringContaining("absent"),
    };
    expect(await failure(client, "get_questions", { quiz_name: "absent" })).toMatchObject(expected);
    expect(await rejection(client.readResource({ uri: "quiz://absent/questions" }))).toMatchObject(expected);
  });

  test("bad input is a validation error that names its cause and changes nothing", async () => {
    const { client } = await connect();
    const naming = (cause: string) => ({
      errorCategory: "validation",
      isRetryable: true,
      customerMessage: expect.stringContaining(cause),
    });

    expect(await failure(client, "get_questions", { quiz_name: QUIZ, colour: "red" })).toMatchObject(naming("colour"));
    expect(await failure(client, "manage_quiz", { action: "delete", quiz_name: QUIZ })).toMatchObject({
      ...naming("confirm_delete"),
      attempted: `DELETE /quizzes/${QUIZ}`,
    });
    const orphan = { action: "add", quiz_name: QUIZ, question: "Which?", choices: ["bash", "zsh"], answer: "fish" };
    expect(await failure(client, "manage_question", orphan)).toMatchObject({
      ...naming("fish"),
      attempted: `POST /quizzes/${QUIZ}/questions`,
    });

    expect(await call(client, "list_quizzes")).toMatchObject([{ name: QUIZ, question_count: questions.length }]);
  });

  test("an unknown tool is a protocol error", async () => {
    const { client } = await connect();
    await expect(client.callTool({ name: "absent", arguments: {} })).rejects.toMatchObject({ code: -32602 });
  });
});

import { expect, test } from "vitest";
import { inEditorsWords } from "./problems.ts";

const sent = {
  config: {
    parts: [
      { weight: 1.5, config: { choices: [{ weight: 0.5 }, { weight: -2 }], answers: [{ number: "a", credit: 2 }] } },
    ],
  },
  variables: [{ name: "" }, { name: "1x" }],
  datasets: [{ "": 1, g: 2, "g (3)": 3 }, { g: "" }],
  points: 1.255,
};

const SERVERS = "Jeu de données 2\u00a0: Non\u00a0: rien.";

test.each([
  ["config.parts.0.weight", "This field needs a whole number."],
  ["config.parts.0.config.answers.0.number", "This field needs a number."],
  ["config.parts.0.config.answers.0.credit", "Part a: Answer 1: Its credit must be from 0 to 100%."],
  ["config.parts.0.config.choices.1.weight", "Part a: Choice 2: Its weight must be from -100 to 100%."],
  ["config.parts.0.config.choices.0.weight", SERVERS],
  ["points", "This field needs a number up to a million, with two decimals at most."],
  ["variables.0.name", "Variable 1: It needs a name."],
  ["variables.1.name", SERVERS],
  ["datasets.0", "Each column needs a name."],
  ["datasets.0.g (3)", "Two columns are called g. Rename one of them."],
  ["datasets.1.g", "Row 2: Non\u00a0: rien."],
  ["config.prompt", SERVERS],
])("a problem of %s is worded by what was sent, whatever the server's language", (field, message) =>
  expect(inEditorsWords({ field, message: SERVERS }, sent)).toEqual({ field, message }),
);

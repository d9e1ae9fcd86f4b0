import { expect, test } from "vitest";
import type { Schema } from "./document.ts";
import { example, shapesOf, typeName } from "./schemas.ts";

const node = { $ref: "#/components/schemas/Node" };
const named: Record<string, Schema> = {
  Time: { type: "string", format: "date-time" },
  Node: { type: "object", properties: { parent: node } },
};

test.each<[string, Schema]>([
  ["list of Node", { type: "array", items: node }],
  ["date-time or null", { anyOf: [{ $ref: "#/components/schemas/Time" }, { type: "null" }] }],
  ['"quiz" or "api"', { type: "string", enum: ["quiz", "api"] }],
  ["anything", {}],
])("a type reads as %s", (name, schema) => {
  expect(typeName(schema, named)).toBe(name);
});

test("the fields of an optional list's items are found", () => {
  const schema = { anyOf: [{ type: "array", items: node }, { type: "null" }] };
  expect(shapesOf(schema, named)).toEqual([named.Node]);
});

test("an example has the required fields, with their defaults", () => {
  const properties = { name: { type: "string" }, days: { type: "integer", default: 90 }, note: { type: "string" } };
  expect(example({ type: "object", properties, required: ["name", "days"] }, named)).toEqual({ name: "", days: 90 });
});

test("an example of a schema that contains itself ends", () => {
  expect(example(node, named)).toEqual({ parent: { parent: { parent: { parent: {} } } } });
});

import { createContext } from "react";
import type { Schema } from "./document.ts";

export type NamedSchemas = Record<string, Schema>;

export const NamedSchemasContext = createContext<NamedSchemas>({});

const nameOf = (reference: string) => reference.slice(reference.lastIndexOf("/") + 1);
const variantsOf = (schema: Schema) => schema.anyOf ?? schema.oneOf;

/** Follows a reference, and looks through "this or null". */
export function resolve(schema: Schema, named: NamedSchemas): Schema {
  const { $ref, ...own } = schema;
  if ($ref) return resolve({ ...named[nameOf($ref)], ...own }, named);
  const [only, ...others] = variantsOf(schema)?.filter(({ type }) => type !== "null") ?? [];
  if (!only || others.length > 0) return schema;
  return resolve({ ...only, description: schema.description ?? only.description }, named);
}

/** The objects that a value may be, or be a list of. */
export function shapesOf(schema: Schema, named: NamedSchemas): Schema[] {
  const resolved = resolve(schema, named);
  if (resolved.items) return shapesOf(resolved.items, named);
  const variants = variantsOf(resolved)?.flatMap((variant) => shapesOf(variant, named)) ?? [];
  return resolved.properties ? [resolved, ...variants] : variants;
}

/** As `list of Quiz` or `string or null`. */
export function typeName(schema: Schema, named: NamedSchemas): string {
  if (schema.$ref) {
    const target = resolve(schema, named);
    return shapesOf(target, named).length > 0 ? nameOf(schema.$ref) : typeName(target, named);
  }
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  const alternatives =
    values?.map((value) => JSON.stringify(value)) ??
    variantsOf(schema)?.map((variant) => typeName(variant, named)) ??
    [schema.type ?? "anything"].flat().map((type) => {
      if (type === "array") return `list of ${typeName(schema.items ?? {}, named)}`;
      if (type === "string" && schema.format) return schema.format === "binary" ? "file" : schema.format;
      return type;
    });
  return alternatives.join(" or ");
}

/** A value to start from: an object has its required fields, or all of them if it requires none. */
export function example(schema: Schema, named: NamedSchemas, depth = 0): unknown {
  const resolved = resolve(schema, named);
  const given = resolved.default ?? resolved.const ?? resolved.enum?.[0];
  if (given !== undefined) return given;
  const variant = variantsOf(resolved)?.[0];
  if (variant) return example(variant, named, depth);

  const type = [resolved.type].flat()[0];
  if (type === "object") {
    // A schema may contain itself.
    const fields = depth < 4 ? Object.entries(resolved.properties ?? {}) : [];
    const wanted = fields.filter(([name]) => resolved.required?.includes(name) ?? true);
    return Object.fromEntries(wanted.map(([name, field]) => [name, example(field, named, depth + 1)]));
  }
  const blanks: Record<string, unknown> = { array: [], boolean: false, integer: 0, number: 0 };
  return blanks[type ?? ""] ?? "";
}

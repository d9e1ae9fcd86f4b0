/** The parts of OpenAPI 3.1 that our document uses. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema: Schema;
}

type Content = Record<string, { schema?: Schema }>;

/** Any one entry will do, and an empty list asks for nothing. */
type Security = Record<string, string[]>[];

interface OperationObject {
  security?: Security;
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: Parameter[];
  requestBody?: { content: Content };
  responses: Record<string, { description?: string; content?: Content }>;
}

export interface OpenApi {
  info: { version?: string; description?: string };
  security?: Security;
  paths: Record<string, Record<string, OperationObject>>;
  components?: { schemas?: Record<string, Schema> };
}

export interface Operation extends OperationObject {
  method: string;
  path: string;
}

/** The operations that mention all of `search`'s words, under their tags, in the document's order. */
export function sections(document: OpenApi, search: string): [tag: string, operations: Operation[]][] {
  const words = search.toLowerCase().split(/\s+/);
  const byTag = new Map<string, Operation[]>();
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const tag = operation.tags?.[0] ?? "Other";
      const text = `${tag} ${method} ${path} ${operation.summary}`.toLowerCase();
      if (!words.every((word) => text.includes(word))) continue;
      byTag.set(tag, [
        ...(byTag.get(tag) ?? []),
        { security: document.security, ...operation, method: method.toUpperCase(), path },
      ]);
    }
  }
  return [...byTag];
}

export function firstContent(content: Content = {}): { mediaType: string; schema: Schema } | undefined {
  const [mediaType, media] = Object.entries(content)[0] ?? [];
  return mediaType ? { mediaType, schema: media?.schema ?? {} } : undefined;
}

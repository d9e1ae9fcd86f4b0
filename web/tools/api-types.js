// Writes the API's types from the OpenAPI snapshot, which a test of the server keeps current.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const snapshots = new URL("../../crates/server/tests/server/snapshots/", import.meta.url);
const file = readdirSync(snapshots).find((name) => /^server__openapi__.*\.snap$/.test(name));
const snapshot = readFileSync(new URL(file, snapshots), "utf8");
const document = JSON.parse(snapshot.slice(snapshot.indexOf("\n{")));

const types = await openapiTS(document, { defaultNonNullable: false });
writeFileSync(new URL("../src/platform/api/schema.d.ts", import.meta.url), astToString(types));

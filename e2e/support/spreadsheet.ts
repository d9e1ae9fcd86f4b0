import { execFile } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type { Page } from "playwright-core";

/** A text, a number, nothing, or a formula that the spreadsheet would run. */
export type Cell = string | number | null | { formula: string };

/** Commas, double quotes and UTF-8, from the first line, with quoted cells as text. */
const CSV_FILTER = "--infilter=CSV:44,34,76,1,,0,true";

function cellsIn(xml: string): Cell[][] {
  const sheet = new DOMParser().parseFromString(xml, "text/xml").getElementsByTagName("table:table")[0];
  const cells = (cell: Element): Cell[] => {
    const formula = cell.getAttribute("table:formula");
    const text = [...cell.getElementsByTagName("text:p")].map((line) => line.textContent).join("\n");
    const type = cell.getAttribute("office:value-type");
    const value = formula
      ? { formula }
      : type === "string"
        ? text
        : type
          ? Number(cell.getAttribute("office:value"))
          : null;
    return Array(Number(cell.getAttribute("table:number-columns-repeated") ?? 1)).fill(value);
  };
  const rows = [...(sheet?.getElementsByTagName("table:table-row") ?? [])].map((row) =>
    [...row.children].flatMap(cells),
  );
  return rows
    .map((row) => row.slice(0, row.findLastIndex((cell) => cell !== null) + 1))
    .filter((row) => row.length > 0);
}

/** Downloads a CSV or XLSX file, and gives its cells as LibreOffice reads them. */
export async function inLibreOffice(page: Page, folder: string, address: string, kind: "csv" | "xlsx") {
  const file = join(folder, `download.${kind}`);
  await mkdir(folder, { recursive: true });
  await writeFile(file, await (await page.request.get(address)).body());
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "office"))}`;
  const filter = kind === "csv" ? [CSV_FILTER] : [];
  await promisify(execFile)("soffice", [
    profile,
    "--headless",
    ...filter,
    "--convert-to",
    "fods",
    "--outdir",
    folder,
    file,
  ]);
  const blank = await page.context().newPage();
  return blank.evaluate(cellsIn, await readFile(join(folder, "download.fods"), "utf8")).finally(() => blank.close());
}

import { ApiError, type Schemas } from "../../platform/api/client.ts";
import { SelectField } from "../../platform/ui/Field.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";

/** The field by which a refusal says that another encoding may settle it. */
export const ENCODING_FIELD = "encoding";

/** By the names that the server reports, which are those of the WHATWG Encoding Standard. */
const ENCODINGS: Record<string, string> = {
  "windows-1256": "Arabic (Windows)",
  "ISO-8859-6": "Arabic (ISO)",
  "windows-1257": "Baltic (Windows)",
  "ISO-8859-13": "Baltic (ISO)",
  "windows-1250": "Central European (Windows)",
  "ISO-8859-2": "Central European (ISO)",
  GBK: "Chinese, simplified (GBK)",
  Big5: "Chinese, traditional (Big5)",
  "windows-1251": "Cyrillic (Windows)",
  "x-mac-cyrillic": "Cyrillic (Mac)",
  "KOI8-U": "Cyrillic (KOI8)",
  IBM866: "Cyrillic (DOS)",
  "windows-1253": "Greek (Windows)",
  "ISO-8859-7": "Greek (ISO)",
  "windows-1255": "Hebrew (Windows)",
  Shift_JIS: "Japanese (Shift JIS)",
  "EUC-JP": "Japanese (EUC)",
  "EUC-KR": "Korean",
  "windows-874": "Thai",
  "windows-1254": "Turkish",
  "windows-1258": "Vietnamese",
  "windows-1252": "Western European (Windows)",
  macintosh: "Western European (Mac Roman)",
  "ISO-8859-15": "Western European (ISO)",
};

interface EncodingFieldProps {
  /** What the preview came to: one of the two, or neither while it is on its way. */
  read: Schemas["LegacyEncoding"] | null | undefined;
  error: Error | null;
  chosen: string | undefined;
  onChange(encoding: string | undefined): void;
}

/** Shows nothing for a file whose encoding is certain. */
export function EncodingField({ read, error, chosen, onChange }: EncodingFieldProps) {
  const mayHelp = error instanceof ApiError && error.details.some(({ field }) => field === ENCODING_FIELD);
  if (!read && !chosen && !mayHelp) return null;
  const name = chosen ?? read?.name ?? "";
  const unlisted: [string, string][] = name in ENCODINGS ? [] : [[name, name || "Choose an encoding"]];
  return (
    <div className="stack tight">
      <SelectField
        label="Encoding"
        options={[...unlisted, ...Object.entries(ENCODINGS)]}
        value={name}
        onChange={(event) => onChange(event.target.value || undefined)}
      />
      <div role="status">
        {read && (
          <Notice tone={chosen ? "neutral" : "warning"}>
            <p>
              {chosen
                ? "In this encoding, the file has these letters:"
                : "The encoding is a guess. If these letters are wrong, choose another:"}
            </p>
            <strong>{read.sample.join(", ")}</strong>
          </Notice>
        )}
      </div>
    </div>
  );
}

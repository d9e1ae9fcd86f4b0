import { t } from "@lingui/core/macro";
import { ApiError, type Schemas } from "../../platform/api/client.ts";
import { SelectField } from "../../platform/ui/Field.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";

/** The field by which a refusal says that another encoding may settle it. */
export const ENCODING_FIELD = "encoding";

/** By the names that the server reports, which are those of the WHATWG Encoding Standard. */
const ENCODINGS: Record<string, string> = {
  "windows-1256": t`Arabic (Windows)`,
  "ISO-8859-6": t`Arabic (ISO)`,
  "windows-1257": t`Baltic (Windows)`,
  "ISO-8859-13": t`Baltic (ISO)`,
  "windows-1250": t`Central European (Windows)`,
  "ISO-8859-2": t`Central European (ISO)`,
  GBK: t`Chinese, simplified (GBK)`,
  Big5: t`Chinese, traditional (Big5)`,
  "windows-1251": t`Cyrillic (Windows)`,
  "x-mac-cyrillic": t`Cyrillic (Mac)`,
  "KOI8-U": t`Cyrillic (KOI8)`,
  IBM866: t`Cyrillic (DOS)`,
  "windows-1253": t`Greek (Windows)`,
  "ISO-8859-7": t`Greek (ISO)`,
  "windows-1255": t`Hebrew (Windows)`,
  Shift_JIS: t`Japanese (Shift JIS)`,
  "EUC-JP": t`Japanese (EUC)`,
  "EUC-KR": t`Korean`,
  "windows-874": t`Thai`,
  "windows-1254": t`Turkish`,
  "windows-1258": t`Vietnamese`,
  "windows-1252": t`Western European (Windows)`,
  macintosh: t`Western European (Mac Roman)`,
  "ISO-8859-15": t`Western European (ISO)`,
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
  const unlisted: [string, string][] = name in ENCODINGS ? [] : [[name, name || t`Choose an encoding`]];
  return (
    <div className="stack tight">
      <SelectField
        label={t`Encoding`}
        options={[...unlisted, ...Object.entries(ENCODINGS)]}
        value={name}
        onChange={(event) => onChange(event.target.value || undefined)}
      />
      <div role="status">
        {read && (
          <Notice tone={chosen ? "neutral" : "warning"}>
            <p>
              {chosen
                ? t`In this encoding, the file has these letters:`
                : t`The encoding is a guess. If these letters are wrong, choose another:`}
            </p>
            <strong dir="auto">{read.sample.join(", ")}</strong>
          </Notice>
        )}
      </div>
    </div>
  );
}

import { t } from "@lingui/core/macro";
import { LANGUAGES } from "../../../platform/text/languages.ts";
import { SelectField } from "../../../platform/ui/Field.tsx";
import type { EditorProps } from "../editing/editing.ts";
import { NumberField } from "../editing/NumberField.tsx";
import { CriteriaRows } from "./CriteriaRows.tsx";
import type { Config } from "./editing.ts";

const MOST_FILES = 10;

type Option = [value: string, label: string];

const FILE_COUNTS: Option[] = [
  ["", t`None`],
  ...Array.from(
    { length: MOST_FILES },
    (_, below): Option => [
      `${below + 1}`,
      below ? t`Up to ${{ most: below + 1 }}` : t({ message: "One", context: "file" }),
    ],
  ),
];

/** A file or a script may have set a value that is not offered here. */
const withChosen = (options: Option[], chosen: string): Option[] =>
  options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];

export default function MoreFields({ name, config, onChange }: EditorProps<Config>) {
  const [files, language] = [String(config.attachments || ""), config.language?.toLowerCase() ?? ""];
  return (
    <>
      <CriteriaRows
        name={`${name}.criteria`}
        criteria={config.criteria ?? []}
        onChange={(criteria) => onChange({ ...config, criteria })}
      />
      <SelectField
        label={t`Photos or PDFs`}
        hint={files && t`In an exam or an exercise, a student may add them to the answer, also from a phone.`}
        name={`${name}.attachments`}
        options={withChosen(FILE_COUNTS, files)}
        value={files}
        data-unset={!files || undefined}
        onChange={({ target }) => onChange({ ...config, attachments: Number(target.value) || undefined })}
      />
      <SelectField
        label={t`Code`}
        hint={language && t`The answer is typed in a code box, with a fixed font and no spellcheck.`}
        name={`${name}.language`}
        options={withChosen([["", t`No, the answer is prose`], ...LANGUAGES], language)}
        value={language}
        data-unset={!language || undefined}
        onChange={({ target }) => onChange({ ...config, language: target.value || undefined })}
      />
      <NumberField
        label={t`Word limit`}
        hint={config.wordLimit != null && t`A longer answer is kept. The student and the grader see that it is over.`}
        name={`${name}.wordLimit`}
        placeholder={t({ message: "None", context: "limit" })}
        value={config.wordLimit}
        onChange={(wordLimit) => onChange({ ...config, wordLimit })}
      />
    </>
  );
}

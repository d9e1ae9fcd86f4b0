import { t } from "@lingui/core/macro";
import { SelectField, TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { MODE_NAMES } from "../practice/practice.ts";
import { type Holdings, mistakes } from "./device/holdings.ts";
import type { KeptQuiz } from "./device/store.ts";
import { MAX_QUESTIONS } from "./sitting/sitting.ts";
import { useBegin } from "./sitting/useBegin.ts";

const MODES = ["random", "ordered", "mistakes"] as const;

/** A path such as "Physics / Optics", and those above it. */
const lineage = (path: string | null) =>
  path?.split(" / ").map((_, depth, names) => names.slice(0, depth + 1).join(" / ")) ?? [];

const shuffled = (ids: number[]) =>
  ids
    .map((id) => ({ id, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ id }) => id);

export function StartDialog({ holdings, quiz, onClose }: { holdings: Holdings; quiz: KeptQuiz; onClose(): void }) {
  const begin = useBegin(holdings, quiz);
  const kept = quiz.questions.filter(({ id }) => holdings.kept.has(id));
  const categories = [...new Set(kept.flatMap(({ category }) => lineage(category)))].sort();

  function start({ text }: Fields) {
    const mode = MODES.find((mode) => mode === text("mode")) ?? "random";
    const [missed, path] = [mistakes(holdings, quiz), text("category")];
    const ids = kept
      .filter(
        ({ id, category }) => (mode !== "mistakes" || missed.has(id)) && (!path || lineage(category).includes(path)),
      )
      .map(({ id }) => id);
    return begin(mode, (mode === "ordered" ? ids : shuffled(ids)).slice(0, Number(text("count"))));
  }

  return (
    <FormDialog title={t`Practise ${{ name: quiz.name }}`} action={t`Start`} onSubmit={start} onClose={onClose}>
      <SelectField label={t`Mode`} name="mode" options={MODES.map((mode) => [mode, MODE_NAMES[mode]])} />
      {categories.length > 0 && (
        <SelectField
          label={t`Category`}
          name="category"
          options={[
            ["", t({ message: "All", context: "categories or questions" })],
            ...categories.map((path): [string, string] => [path, path]),
          ]}
        />
      )}
      <TextField
        label={t`Questions`}
        name="count"
        type="number"
        required
        min={1}
        max={MAX_QUESTIONS}
        defaultValue={Math.min(kept.length, 20)}
      />
    </FormDialog>
  );
}

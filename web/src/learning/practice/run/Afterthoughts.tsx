import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { lazy, Suspense, useState } from "react";
import { mayEdit, usePool } from "../../../bank/pools/pools.ts";
import { Captioned, Typed } from "../../../bank/questions/shared/Verdict.tsx";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { TextArea } from "../../../platform/ui/Field.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { leaveFocus } from "./ItemHeading.tsx";
import { type Item, overrule, type Run, update } from "./run.ts";

const EditDialog = lazy(() => import("./EditDialog.tsx"));

const MAX_NOTE_LENGTH = 2000;

interface AfterthoughtsProps {
  run: Run;
  item: Item;
  result: Schemas["ItemResult"];
  /** Only while the run is on the screen, a question at a time. Its keys then work too. */
  onUndo?(): void;
}

/** What a learner may do about a question once they have seen its key. */
export function Afterthoughts({ run, item, result, onUndo }: AfterthoughtsProps) {
  const [dialog, open] = useState<"note" | "edit">();
  const close = () => open(undefined);
  const pool = usePool(run.poolId).data;
  const overruling = useMutation({
    mutationFn: () => overrule(run.id, item.position, !result.overruled),
    onError: toastFailure,
  });
  const isMissed = item.outcome === "wrong" || item.outcome === "partly";
  const toggle = (isMissed || result.overruled) && (() => overruling.isPending || overruling.mutate());
  useKeys(onUndo ? { "+": toggle, "#": () => open("note") } : {});

  async function saveNote(text: string) {
    const saved = await reply(api.PUT("/app/api/questions/{id}/note", { ...byId(item.questionId), body: { text } }));
    update(run.id, item.position, { result: { ...result, note: saved.text || null } });
  }

  const quiet = { variant: "quiet", small: true, onMouseDown: leaveFocus } as const;
  return (
    <>
      {result.note && (
        <Captioned caption={t`Your note`}>
          <Typed text={result.note} />
        </Captioned>
      )}
      <div className="cluster item-marks afterthoughts">
        {toggle && (
          <Button
            {...quiet}
            aria-pressed={result.overruled}
            data-tone="success"
            busy={overruling.isPending}
            onClick={toggle}
          >
            {t`I was right`}
          </Button>
        )}
        {onUndo && (
          <Button {...quiet} onClick={onUndo}>
            {t`Undo`}
          </Button>
        )}
        <Button {...quiet} onClick={() => open("note")}>
          {t`Note`}
        </Button>
        {pool && mayEdit(pool) && (
          <Button {...quiet} onClick={() => open("edit")}>
            {t`Edit`}
          </Button>
        )}
      </div>
      {dialog === "note" && (
        <FormDialog
          title={t`Your note`}
          action={t`Save`}
          onSubmit={({ text }) => saveNote(text("text"))}
          onClose={close}
        >
          <TextArea
            label={t`Note`}
            hint={t`Only you see it, each time you have answered this question.`}
            name="text"
            dir="auto"
            rows={4}
            maxLength={MAX_NOTE_LENGTH}
            defaultValue={result.note ?? ""}
          />
        </FormDialog>
      )}
      <Suspense>{dialog === "edit" && <EditDialog runId={run.id} item={item} onClose={close} />}</Suspense>
    </>
  );
}

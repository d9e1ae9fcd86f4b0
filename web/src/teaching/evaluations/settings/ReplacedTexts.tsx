import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { type Evaluation, mayGrade, patch, update } from "../evaluations.ts";

const TITLES = { title: t`Changed the title.`, instructions: t`Changed the instructions.` };

/** It shows nothing until an assistant has replaced a text. */
export function ReplacedTexts({ evaluation }: { evaluation: Evaluation }) {
  const { id, replacedTexts = [] } = evaluation;
  if (replacedTexts.length === 0) return null;

  async function undo(undoText: number, close: () => void) {
    try {
      await update(id, () => patch(id, { undoText }));
      toast(t`That is undone.`);
    } finally {
      close();
    }
  }

  const dialog = (close: () => void) => (
    <Dialog title={t`Recent changes`} onClose={close}>
      <List>
        {replacedTexts.map((text) => (
          <Row
            key={text.id}
            title={TITLES[text.field]}
            actions={
              text.canUndo &&
              mayGrade(evaluation) && (
                <ActionButton
                  small
                  aria-label={t`Undo: ${{ change: TITLES[text.field] }}`}
                  action={() => undo(text.id, close)}
                >
                  {t`Undo`}
                </ActionButton>
              )
            }
          >
            <Time at={text.replacedAt} />
            {!text.canUndo && <span>{t`It was changed again since.`}</span>}
            <span className="row-quote">
              <Trans>It was: {{ former: text.former }}</Trans>
            </span>
          </Row>
        ))}
      </List>
    </Dialog>
  );
  return (
    <Card
      title={t`Changed by an assistant`}
      description={t`A title or instructions that an assistant replaced can be put back for 30 days.`}
      action={<DialogButton dialog={dialog}>{t`Recent changes`}</DialogButton>}
    />
  );
}

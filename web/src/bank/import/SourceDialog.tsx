import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { TextArea } from "../../platform/ui/Field.tsx";

interface SourceDialogProps {
  /** What was pasted before, when the person has come back from its preview. */
  pasted: string;
  onBrowse(): void;
  onPasted(text: string): void;
  onClose(): void;
}

export function SourceDialog({ pasted, onBrowse, onPasted, onClose }: SourceDialogProps) {
  const [text, setText] = useState(pasted);
  const hasText = text.trim() !== "";
  return (
    <Dialog title={t`Import questions`} onClose={onClose}>
      <div className="cluster">
        <Button variant={hasText ? "secondary" : "primary"} icon="upload" onClick={onBrowse}>
          {t`Choose a file`}
        </Button>
      </div>
      <TextArea
        label={t`Or paste them`}
        hint={t`From a document, a spreadsheet, Quizlet or a chat.`}
        placeholder={t`Which river flows through Cairo?\nA. The Niger\nB. The Nile\nAnswer: B`}
        rows={7}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <DialogActions>
        <Button onClick={onClose}>{t`Cancel`}</Button>
        {hasText && (
          <Button variant="primary" onClick={() => onPasted(text)}>
            {t`Preview`}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}

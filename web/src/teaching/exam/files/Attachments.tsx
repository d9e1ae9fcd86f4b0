import { t } from "@lingui/core/macro";
import { use, useEffect, useRef, useState } from "react";
import type { AttachmentsProps } from "../../../bank/questions/files/AttachFiles.tsx";
import { type AnswerFile, nameOf, PDF } from "../../../bank/questions/files/source.ts";
import { Viewer } from "../../../bank/questions/files/Viewer.tsx";
import { size } from "../../../platform/text/size.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast, withdrawUndo } from "../../../platform/ui/Toast.tsx";
import { type Asked, AskedContext, editing } from "./editing.ts";
import { FileRow } from "./FileRow.tsx";
import { MAX_FILE_BYTES } from "./kinds.ts";
import { PhoneDialog } from "./PhoneDialog.tsx";
import { PickButton } from "./PickButton.tsx";
import { locate, standingOf } from "./standing.ts";
import { useFiles } from "./useFiles.ts";
import { useIntake } from "./useIntake.ts";
import "./attachments.css";

/** Where a student adds photos and PDFs to an open answer. */
export function Attachments(props: AttachmentsProps) {
  const asked = use(AskedContext);
  return asked && <Control {...props} asked={asked} />;
}

function Control({ asked, limit, files, part, disabled }: AttachmentsProps & { asked: Asked }) {
  const { itemId, allowsPhone, unlessLate } = asked;
  const known = useFiles();
  const edit = editing(asked, part, limit, known.outbox);
  const group = useRef<HTMLFieldSetElement>(null);
  const undo = useRef<() => void>(undefined);
  const [problems, setProblems] = useState<string[]>([]);
  const [opened, open] = useState<string>();
  const [isLinking, setLinking] = useState(false);
  const isFull = files.length >= limit;
  const isTouched = matchMedia("(pointer: coarse)").matches;

  function take(chosen: File[]) {
    if (disabled || chosen.length === 0) return;
    unlessLate(async () => {
      setProblems([]);
      const problems = await edit.add(chosen);
      // The student may be at another question by now.
      if (group.current) setProblems([...new Set(problems)]);
      else if (problems.length > 0) toast(problems.join(" "));
    });
  }
  const isHeldOver = useIntake(group, take);

  function link() {
    setProblems([]);
    setLinking(true);
  }

  function remove(file: AnswerFile) {
    const putBack = edit.remove(file);
    setProblems([]);
    group.current?.focus({ preventScroll: true });
    undo.current = () => putBack() || toast(t`The file cannot be put back, because the answer has no room for it.`);
    toast(t`The file is removed.`, undo.current);
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: an undo must not change an answer that is locked or out of sight
  useEffect(() => () => undo.current && withdrawUndo(undo.current), [disabled]);

  const waitsForRoom = known.fromPhone?.some(
    (file) => file.itemId === itemId && (file.part ?? null) === part && !files.some(({ hash }) => hash === file.hash),
  );
  return (
    <fieldset ref={group} className="attachments" tabIndex={-1} data-held-over={(isHeldOver && !disabled) || undefined}>
      <legend>{t`Photos and PDFs`}</legend>
      <div className="cluster">
        {isTouched && (
          <PickButton camera small disabled={disabled} busy={isFull} onFiles={take}>
            {t`Take a photo`}
          </PickButton>
        )}
        <PickButton small disabled={disabled} busy={isFull} onFiles={take}>
          {t`Add a file`}
        </PickButton>
        {allowsPhone && (
          <Button small icon="phone" disabled={disabled} busy={isFull} onClick={() => unlessLate(link)}>
            {t`Use your phone`}
          </Button>
        )}
      </div>
      <p className="muted small" role="status">
        {t`${{ added: files.length }} of ${limit} added.`} {t`A file can have up to ${{ size: size(MAX_FILE_BYTES) }}.`}
      </p>
      {problems.map((problem) => (
        <Notice key={problem} tone="danger">
          {problem}
        </Notice>
      ))}
      {files.length > 0 && (
        <ul className="attached-files">
          {files.map((file, position) => {
            const { hash, turns = 0 } = file;
            const located = locate(known, known.attemptId, hash);
            const name = nameOf(located, position);
            const isPhoto = located && located.mediaType !== PDF;
            return (
              <FileRow
                key={hash}
                {...{ name, located, turns }}
                standing={standingOf(known, hash)}
                waiting={known.waiting.get(hash)}
                isOpen={opened === hash}
                onOpen={() => open(opened === hash ? undefined : hash)}
                below={isPhoto && opened === hash && <Viewer {...{ name, turns }} address={located.address} />}
              >
                {isPhoto && (
                  <Button
                    small
                    icon="turn"
                    repeats="always"
                    disabled={disabled}
                    onClick={() => unlessLate(() => edit.turn(hash))}
                  >
                    {t({ message: "Turn", context: "a photo" })}
                    <span className="visually-hidden"> {name}</span>
                  </Button>
                )}
                <Button small variant="quiet" disabled={disabled} onClick={() => unlessLate(() => remove(file))}>
                  {t`Remove`}
                  <span className="visually-hidden"> {name}</span>
                </Button>
              </FileRow>
            );
          })}
        </ul>
      )}
      {files.some(({ hash }) => locate(known, known.attemptId, hash)?.mediaType === PDF) && (
        <p className="muted small">{t`A PDF is sent as it is. If it has your name as its author, graders can see that.`}</p>
      )}
      {isFull && waitsForRoom && (
        <Notice tone="warning">{t`A file from your phone has no room here. Remove another, and it will be added.`}</Notice>
      )}
      {isLinking && !disabled && (
        <PhoneDialog {...{ itemId, part, limit }} added={files.length} onClose={() => setLinking(false)} />
      )}
    </fieldset>
  );
}

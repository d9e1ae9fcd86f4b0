import { t } from "@lingui/core/macro";
import { useState } from "react";
import { ApiError, api, byId, reply } from "../../../platform/api/client.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { classroomAddress } from "../../classrooms/classrooms.ts";
import { ArchiveOrDelete } from "../../courses/Archive.tsx";
import { courseAddress, isOwner } from "../../courses/courses.ts";
import { adoptZone, zoneOf } from "../../courses/timeZone.ts";
import { CopyDialog } from "../CopyDialog.tsx";
import { datesOf, type InCourse, isTemplate, mayGrade, patch, update } from "../evaluations.ts";
import { SittingDialogs, type SittingTask } from "../sittings/SittingDialogs.tsx";
import type { SettingsDraft } from "./draft.ts";
import { ReplacedTexts } from "./ReplacedTexts.tsx";
import { SettingsFields } from "./SettingsFields.tsx";
import { changesOf } from "./values.ts";
import "./settings.css";

export default function SettingsTab({ draft, ...subject }: InCourse & { draft: SettingsDraft }) {
  const { course, evaluation } = subject;
  const { id, classroomId } = evaluation;

  const [consequence, setConsequence] = useState<string>();
  const [task, setTask] = useState<SittingTask>();

  async function write(askFirst: boolean) {
    const changes = changesOf(draft.changed, zoneOf(evaluation));
    if (changes.opensAt || changes.movedClose || changes.dueAt) await adoptZone(course);
    await update(id, () => patch(id, { ...changes, askFirst }));
    draft.discard();
  }

  async function save() {
    if (!draft.isChanged) return;
    await write(true).catch((refusal) => {
      if (!(refusal instanceof ApiError && refusal.code === "needs_confirmation")) throw refusal;
      setConsequence(refusal.message);
    });
  }

  return (
    <>
      <Form onSubmit={save}>
        {!mayGrade(evaluation) && (
          <Notice>{t`The results are released, so only an owner of the course can change these.`}</Notice>
        )}
        <fieldset className="settings stack" disabled={!mayGrade(evaluation)}>
          <SettingsFields evaluation={evaluation} draft={draft} onTask={setTask} />
        </fieldset>
        <div className="settings-bar cluster" data-changed={draft.isChanged || undefined}>
          <p className="muted small" role="status">
            {draft.isChanged ? t`Not saved` : t`All saved`}
          </p>
          <Button busy={!draft.isChanged} onClick={draft.discard}>
            {t`Discard`}
          </Button>
          <SubmitButton variant={draft.isChanged ? "primary" : "secondary"}>{t`Save settings`}</SubmitButton>
        </div>
      </Form>
      {consequence && (
        <FormDialog
          title={t`Save these times?`}
          action={t`Save anyway`}
          danger
          onSubmit={() => write(false)}
          onClose={() => setConsequence(undefined)}
        >
          <p>{consequence}</p>
        </FormDialog>
      )}
      {task && classroomId !== null && (
        <SittingDialogs {...subject} classroomId={classroomId} task={task} onClose={() => setTask(undefined)} />
      )}
      <ReplacedTexts evaluation={evaluation} />
      <Manage {...subject} draft={draft} />
    </>
  );
}

function Manage({ course, evaluation, draft }: InCourse & { draft: SettingsDraft }) {
  const { id, title, archived, classroomId } = evaluation;
  const copier = (purpose: "repeat" | "copy" | "template", label: string) => (
    <DialogButton
      dialog={(close) => (
        <CopyDialog course={course} original={evaluation} draft={draft} purpose={purpose} onClose={close} />
      )}
    >
      {label}
    </DialogButton>
  );
  return (
    <>
      <Card
        title={t`Use it again`}
        description={t`A copy has the same questions and settings, and no attempts.`}
        action={
          <div className="cluster">
            {evaluation.mode === "exercise" &&
              datesOf(evaluation).length > 0 &&
              copier("repeat", t`Repeat a week later`)}
            {!isTemplate(evaluation) && copier("copy", t`Copy to a classroom`)}
            {copier("template", isTemplate(evaluation) ? t`Save as another template` : t`Save as a template`)}
          </div>
        }
      />
      {isOwner(evaluation) && (
        <ArchiveOrDelete
          kind={isTemplate(evaluation) ? "template" : evaluation.mode}
          name={title}
          archived={archived}
          parent={classroomId === null ? `${courseAddress(course.id)}/templates` : classroomAddress(classroomId)}
          setArchived={(archived) => update(id, () => patch(id, { archived }))}
          remove={() => reply(api.DELETE("/app/api/evaluations/{id}", byId(id)))}
        />
      )}
    </>
  );
}

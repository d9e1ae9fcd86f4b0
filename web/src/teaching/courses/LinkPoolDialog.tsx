import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { poolsQuery } from "../../bank/pools/pools.ts";
import { useMe } from "../../identity/account/session.ts";
import { api, type Schemas } from "../../platform/api/client.ts";
import { type Choice, Choices } from "../../platform/ui/Choices.tsx";
import { Dialog } from "../../platform/ui/Dialog.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { type Fields, Form } from "../../platform/ui/Form.tsx";
import { FormActions } from "../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { type Course, changed, isOwner } from "./courses.ts";

type LinkMode = Schemas["LinkMode"];

export const LINK_MODE_NAMES: Record<LinkMode, string> = { read: t`Staff can read`, edit: t`Staff can edit` };

const MODES: Choice<LinkMode>[] = [
  {
    value: "read",
    label: LINK_MODE_NAMES.read,
    description: t`They see its questions and keys, and use them in exams.`,
  },
  { value: "edit", label: LINK_MODE_NAMES.edit, description: t`They also add, change and delete its questions.` },
];

export const linkPool = (id: number, poolId: number, mode: LinkMode) =>
  changed(api.PUT("/app/api/courses/{id}/pools/{poolId}", { params: { path: { id, poolId } }, body: { mode } }));

interface LinkPoolDialogProps {
  course: Course;
  /** Another dialog takes its place once a quiz is linked, so it does not call `onClose` then. */
  isFirstStep?: boolean;
  onClose(): void;
}

export function LinkPoolDialog({ course, isFirstStep, onClose }: LinkPoolDialogProps) {
  const [mode, setMode] = useState<LinkMode>("read");
  const pools = useQuery(poolsQuery);
  const me = useMe();
  const free =
    pools.data?.filter((pool) => pool.ownerId === me.id && !course.pools.some(({ id }) => id === pool.id)) ?? [];

  async function link({ text }: Fields) {
    await linkPool(course.id, Number(text("pool")), mode);
    if (!isFirstStep) onClose();
  }

  const form = () =>
    free.length === 0 ? (
      <p>
        <Trans>
          You own no quiz that is not linked yet. <Link href="/">Write or import one</Link> first.
        </Trans>
      </p>
    ) : (
      <Form onSubmit={link}>
        {isFirstStep && (
          <p>{t`A course takes its questions from the quizzes that are linked to it. This one has none yet.`}</p>
        )}
        <SelectField label={t`Quiz`} name="pool" options={free.map(({ id, name }) => [String(id), name])} />
        <Choices
          legend={t`Access`}
          choices={MODES}
          value={mode}
          onChange={setMode}
          hint={t`Students never see the quiz.`}
        />
        <FormActions action={t`Link quiz`} onCancel={onClose} />
      </Form>
    );
  return (
    <Dialog title={t`Link a quiz`} onClose={onClose}>
      {isOwner(course) ? (
        <Loaded query={pools}>{form}</Loaded>
      ) : (
        <p>{t`This course has no quiz to take questions from. Ask one of its owners to link one.`}</p>
      )}
    </Dialog>
  );
}

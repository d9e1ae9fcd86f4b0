import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { Schemas } from "../../platform/api/client.ts";
import { queryClient } from "../../platform/api/queries.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List } from "../../platform/ui/List.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { COURSES_KEY } from "./courses.ts";

interface ArchivableListProps<T> {
  items: T[];
  row(item: T): ReactNode;
  /** Shown while there is nothing, archived or not. */
  children: ReactNode;
}

/** What is archived is folded away below the rest. */
export function ArchivableList<T extends { archived: boolean }>({ items, row, children }: ArchivableListProps<T>) {
  if (items.length === 0) return children;
  const current = items.filter(({ archived }) => !archived);
  const archived = items.filter(({ archived }) => archived);
  return (
    <>
      {current.length > 0 && <List>{current.map(row)}</List>}
      {archived.length > 0 && (
        <Disclosure summary={t`Archived (${{ count: archived.length }})`}>
          <List>{archived.map(row)}</List>
        </Disclosure>
      )}
    </>
  );
}

/** For a page that is being left for good: the next must not list what is gone, even for a moment. */
export const forgetCourses = () => queryClient.removeQueries({ queryKey: COURSES_KEY });

const EVALUATION_LOSES = t`It goes with its settings and its list of questions, which stay in their quizzes, and this cannot be undone.`;

const WORDS = {
  course: {
    keeps: t`An archived course keeps all that it holds, and is folded away in its list.`,
    deletion: t`Delete course`,
    loses: t`It goes with its classrooms, rosters, evaluations, decks, polls and templates, but not its quizzes, and this cannot be undone.`,
  },
  classroom: {
    keeps: t`An archived classroom keeps all that it holds, and is folded away in its list.`,
    deletion: t`Delete classroom`,
    loses: t`It goes with its roster, evaluations, decks, polls and typed points, and this cannot be undone.`,
  },
  exam: {
    keeps: t`An archived exam keeps all that it holds, and is folded away in its list.`,
    deletion: t`Delete exam`,
    loses: EVALUATION_LOSES,
  },
  exercise: {
    keeps: t`An archived exercise keeps all that it holds, and is folded away in its list.`,
    deletion: t`Delete exercise`,
    loses: EVALUATION_LOSES,
  },
  template: {
    keeps: t`An archived template keeps all that it holds, and is folded away in its list.`,
    deletion: t`Delete template`,
    loses: EVALUATION_LOSES,
  },
};

interface ArchiveOrDeleteProps {
  kind: keyof typeof WORDS;
  name: string;
  archived: boolean;
  /** The page that lists it. */
  parent: string;
  setArchived(archived: boolean): Promise<unknown>;
  remove(): Promise<Schemas["Removal"]>;
}

export function ArchiveOrDelete({ kind, name, archived, parent, setArchived, remove }: ArchiveOrDeleteProps) {
  const { keeps, deletion, loses } = WORDS[kind];
  const [, navigate] = useLocation();

  /** The same button takes it back, so there is no Undo that could outlast a colleague's change. */
  async function toggle() {
    await setArchived(!archived);
    toast(archived ? t`“${name}” is out of the archive.` : t`“${name}” is archived.`);
  }

  async function removeAndLeave() {
    const { archived } = await remove();
    navigate(parent, { replace: true });
    forgetCourses();
    toast(archived ? t`“${name}” holds students’ attempts, so it was archived.` : t`“${name}” is deleted.`);
  }

  const confirmation = (close: () => void) => (
    <FormDialog title={t`Delete “${name}”?`} action={deletion} danger onSubmit={removeAndLeave} onClose={close}>
      <p>
        {loses} {t`If it holds a student’s attempt, it is archived instead.`}
      </p>
    </FormDialog>
  );
  return (
    <Card
      title={t`Archive or delete`}
      description={keeps}
      action={
        <div className="cluster">
          <ActionButton action={toggle}>{archived ? t`Unarchive` : t`Archive`}</ActionButton>
          <DialogButton variant="danger" icon="trash" dialog={confirmation}>
            {t`Delete`}
          </DialogButton>
        </div>
      }
    />
  );
}

import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { Dialog } from "../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { changed } from "../courses/courses.ts";
import { PickerDialog } from "../courses/picker/PickerDialog.tsx";
import { classroomKey, type Place } from "./classrooms.ts";

function NameField({ name }: { name?: string }) {
  return (
    <TextField
      label={t`Name of the deck`}
      hint={t`Students get these questions with their keys and explanations, so leave out those of a coming exam. Rubrics are left out.`}
      name="name"
      defaultValue={name}
      autoComplete="off"
      required
    />
  );
}

interface PublishAgainProps extends Place {
  deck: Schemas["Deck"];
  onClose(): void;
}

function PublishAgain({ course, classroom: { id }, deck, onClose }: PublishAgainProps) {
  const params = { path: { id, deckId: deck.id } };
  const listed = useQuery({
    queryKey: ["deck questions", deck.id],
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/decks/{deckId}", { params })),
    gcTime: 0,
  });
  async function publish(questionIds: number[], { text }: Fields) {
    const body = { name: text("name"), questionIds };
    const { name, questionCount } = await changed(api.PUT("/app/api/classrooms/{id}/decks/{deckId}", { params, body }));
    toast(
      t`Published “${name}” again, with ${plural({ count: questionCount }, { one: "# question", other: "# questions" })}.`,
    );
  }
  const title = t`Publish “${{ name: deck.name }}” again`;
  if (!listed.data) {
    return (
      <Dialog title={title} onClose={onClose}>
        <Loaded query={listed}>{() => null}</Loaded>
      </Dialog>
    );
  }
  return (
    <PickerDialog
      course={course}
      title={title}
      initial={listed.data.questionIds}
      action={(count) =>
        count === 0 ? t`Publish questions` : plural(count, { one: "Publish # question", other: "Publish # questions" })
      }
      onSubmit={publish}
      onClose={onClose}
    >
      <NameField name={deck.name} />
      <p className="muted small">
        {t`Students who have taken it are offered the update, and keep their progress and edits.`}
      </p>
    </PickerDialog>
  );
}

export default function Decks({ course, classroom }: Place) {
  const { id } = classroom;
  const decks = useQuery({
    queryKey: classroomKey(id, "decks"),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/decks", byId(id))),
  });

  const create = (questionIds: number[], { text }: Fields) =>
    changed(api.POST("/app/api/classrooms/{id}/decks", { ...byId(id), body: { name: text("name"), questionIds } }));

  const picker = (close: () => void) => (
    <PickerDialog
      course={course}
      title={t`New practice deck`}
      action={(count) =>
        count === 0
          ? t`Hand out questions`
          : plural(count, { one: "Hand out # question", other: "Hand out # questions" })
      }
      onSubmit={create}
      onClose={close}
    >
      <NameField />
    </PickerDialog>
  );

  function row(deck: Schemas["Deck"]) {
    const { id: deckId, name, questionCount } = deck;
    const withdraw = () =>
      changed(api.DELETE("/app/api/classrooms/{id}/decks/{deckId}", { params: { path: { id, deckId } } }));
    const confirmation = (close: () => void) => (
      <FormDialog title={t`Withdraw “${name}”?`} action={t`Withdraw deck`} danger onSubmit={withdraw} onClose={close}>
        <p>{t`No one else can take it. Students who have taken it keep their copy.`}</p>
      </FormDialog>
    );
    const actions = (
      <>
        <DialogButton
          small
          aria-label={t`Publish again: ${name}`}
          dialog={(close) => <PublishAgain course={course} classroom={classroom} deck={deck} onClose={close} />}
        >
          {t`Publish again`}
        </DialogButton>
        <DialogButton variant="danger" small aria-label={t`Withdraw ${name}`} dialog={confirmation}>
          {t`Withdraw`}
        </DialogButton>
      </>
    );
    return (
      <Row key={deckId} title={name} actions={actions}>
        {plural({ count: questionCount }, { one: "# question", other: "# questions" })}
      </Row>
    );
  }

  return (
    <Card
      title={t`Practice decks`}
      description={t`Students drill these on their own, and nothing of it counts.`}
      action={
        <DialogButton variant="primary" icon="plus" dialog={picker}>
          {t`New deck`}
        </DialogButton>
      }
    >
      <Loaded query={decks}>
        {(decks) =>
          decks.length > 0 ? (
            <List>{decks.map(row)}</List>
          ) : (
            <EmptyState icon="cards" title={t`No decks yet`}>
              {t`Pick questions from the course’s quizzes, and each student can take a copy to practise.`}
            </EmptyState>
          )
        }
      </Loaded>
    </Card>
  );
}

import { useQuery } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { changed } from "../courses/courses.ts";
import { PickerDialog } from "../courses/picker/PickerDialog.tsx";
import { classroomKey, type Place } from "./classrooms.ts";

export default function Decks({ course, classroom: { id } }: Place) {
  const decks = useQuery({
    queryKey: classroomKey(id, "decks"),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/decks", byId(id))),
  });

  const create = (questionIds: number[], { text }: Fields) =>
    changed(api.POST("/app/api/classrooms/{id}/decks", { ...byId(id), body: { name: text("name"), questionIds } }));

  const picker = (close: () => void) => (
    <PickerDialog
      course={course}
      title="New practice deck"
      action={(questions) => `Hand out ${questions}`}
      onSubmit={create}
      onClose={close}
    >
      <TextField
        label="Name of the deck"
        hint="Students get these questions with their keys and explanations, so leave out those of a coming exam. Rubrics are left out."
        name="name"
        autoComplete="off"
        required
      />
    </PickerDialog>
  );

  function row({ id: deckId, name, questionCount }: Schemas["Deck"]) {
    const withdraw = () =>
      changed(api.DELETE("/app/api/classrooms/{id}/decks/{deckId}", { params: { path: { id, deckId } } }));
    const confirmation = (close: () => void) => (
      <FormDialog title={`Withdraw “${name}”?`} action="Withdraw deck" danger onSubmit={withdraw} onClose={close}>
        <p>No one else can take it. Students who have taken it keep their copy.</p>
      </FormDialog>
    );
    const actions = (
      <DialogButton variant="danger" small aria-label={`Withdraw ${name}`} dialog={confirmation}>
        Withdraw
      </DialogButton>
    );
    return (
      <Row key={deckId} title={name} actions={actions}>
        {count(questionCount, "question")}
      </Row>
    );
  }

  return (
    <Card
      title="Practice decks"
      description="Students drill these on their own, and nothing of it counts."
      action={
        <DialogButton variant="primary" icon="plus" dialog={picker}>
          New deck
        </DialogButton>
      }
    >
      <Loaded query={decks}>
        {(decks) =>
          decks.length > 0 ? (
            <List>{decks.map(row)}</List>
          ) : (
            <EmptyState icon="cards" title="No decks yet">
              Pick questions from the course’s quizzes, and each student can take a copy to practise.
            </EmptyState>
          )
        }
      </Loaded>
    </Card>
  );
}

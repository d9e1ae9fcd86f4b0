import { plural, t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { api, byId } from "../../../platform/api/client.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import type { Place } from "../../classrooms/classrooms.ts";
import { isOwner } from "../../courses/courses.ts";
import { GradingDialog } from "./GradingDialog.tsx";
import { changed, type Gradebook, type Grading, shareOf } from "./gradebook.ts";
import { ColumnDialog } from "./typed/ColumnDialog.tsx";

function summary({ categories }: Grading): string {
  const told = categories.map(({ name: category, weight, dropLowest }) => {
    const share = shareOf(weight, categories);
    return dropLowest
      ? t`${category} ${share}, without the lowest ${plural({ count: dropLowest }, { one: "#", other: "#" })}`
      : t`${category} ${share}`;
  });
  return told.join(" · ");
}

export function GradingCard({ place, book }: { place: Place; book: Gradebook }) {
  const { course, classroom } = place;
  const { categories, shownToStudents, revision } = book.grading;
  const isSetUp = categories.length > 0;
  const showing = useMutation({
    mutationFn(shownToStudents: boolean) {
      const body = { categories, revision, shownToStudents };
      return changed(classroom.id, api.PUT("/app/api/classrooms/{id}/grading", { ...byId(classroom.id), body }));
    },
    onError: toastFailure,
  });
  return (
    <Card
      title={t`Course grade`}
      description={
        isSetUp
          ? summary(book.grading)
          : t`Weigh categories of evaluations into one grade. A typed column holds the points of a lab or an oral.`
      }
      action={
        <div className="cluster">
          {(isOwner(course) || !shownToStudents) && (
            <DialogButton dialog={(close) => <GradingDialog place={place} book={book} onClose={close} />}>
              {isSetUp ? t`Change categories` : t`Set up categories`}
            </DialogButton>
          )}
          <DialogButton icon="plus" dialog={(close) => <ColumnDialog classroomId={classroom.id} onClose={close} />}>
            {t`Add a typed column`}
          </DialogButton>
        </div>
      }
    >
      {isSetUp && (
        <div className="stack tight">
          {isOwner(course) && (
            <Checkbox
              label={t`Show students their own calculation`}
              checked={showing.isPending ? showing.variables : shownToStudents}
              onChange={(isShown) => showing.isPending || showing.mutate(isShown)}
            />
          )}
          <p className="muted small">
            {shownToStudents
              ? t`Each student sees their total for whatever is released, and a grade from those alone. Here, what is not released counts too.`
              : t`Students do not see their course grade. Here it includes results that are not released.`}
          </p>
        </div>
      )}
    </Card>
  );
}

import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import { useMe } from "../../identity/account/session.ts";
import { api, reply } from "../../platform/api/client.ts";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { forgetCourses } from "./Archive.tsx";
import { changed } from "./courses.ts";

export const dismiss = (id: number, userId: number) =>
  api.DELETE("/app/api/courses/{id}/staff/{userId}", { params: { path: { id, userId } } });

/** It asks first because there can be no undo: only an owner can let someone back in. */
export function LeaveButton({ course, asGrader }: { course: { id: number; name: string }; asGrader?: boolean }) {
  const me = useMe();
  const [, navigate] = useLocation();

  async function leave() {
    if (asGrader) {
      await changed(dismiss(course.id, me.id));
      document.querySelector("main")?.focus();
    } else {
      await reply(dismiss(course.id, me.id));
      navigate("/courses", { replace: true });
      forgetCourses();
    }
    toast(t`You have left “${{ name: course.name }}”.`);
  }

  const dialog = (close: () => void) => (
    <FormDialog
      title={t`Leave “${{ name: course.name }}”?`}
      action={t`Leave course`}
      danger
      onSubmit={leave}
      onClose={close}
    >
      <p>
        {t`You will not see it again unless an owner adds you anew.`}{" "}
        {asGrader ? t`The points that you gave stay.` : t`Quizzes that you linked stay linked.`}
      </p>
    </FormDialog>
  );
  return (
    <DialogButton variant={asGrader ? "quiet" : "danger"} small dialog={dialog}>
      {t`Leave`}
    </DialogButton>
  );
}

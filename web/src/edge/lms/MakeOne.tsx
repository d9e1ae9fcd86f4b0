import { Trans } from "@lingui/react/macro";
import { classroomAddress } from "../../teaching/classrooms/classrooms.ts";

export function MakeOne({ classroomId }: { classroomId: number }) {
  return (
    <p className="small">
      <Trans>
        <a href={classroomAddress(classroomId)} target="_blank" rel="noopener">
          Make an evaluation or a deck, in a new tab
        </a>
        . Leave this page open, and it will show here.
      </Trans>
    </p>
  );
}

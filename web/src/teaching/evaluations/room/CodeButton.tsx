import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { rosterQuery } from "../../classrooms/roster/students.ts";
import { type Evaluation, whenIn } from "../evaluations.ts";
import { type Exception, exceptionsQuery, keyOf, nameOf } from "../sittings/sittings.ts";
import { codeAddress } from "./room.ts";

const LABEL = t`Show the code`;

/** Leads to the projector page. The sitting is chosen here, so that no other's code or name is ever on that page. */
export function CodeButton({ evaluation }: { evaluation: Evaluation }) {
  const { id, accessCode, hasExceptions, classroomId } = evaluation;
  const exceptions = useQuery({ ...exceptionsQuery(id), enabled: hasExceptions }).data;
  const sittings = hasExceptions ? exceptions?.filter((exception) => exception.accessCode) : [];
  if (!sittings || classroomId === null || (!accessCode && sittings.length === 0)) return null;
  if (sittings.length === 0) {
    return (
      <LinkButton icon="key" href={codeAddress(id)}>
        {LABEL}
      </LinkButton>
    );
  }
  return (
    <DialogButton icon="key" dialog={(close) => <Choice {...{ evaluation, classroomId, sittings }} onClose={close} />}>
      {LABEL}
    </DialogButton>
  );
}

interface ChoiceProps {
  evaluation: Evaluation;
  classroomId: number;
  sittings: Exception[];
  onClose(): void;
}

function Choice({ evaluation, classroomId, sittings, onClose }: ChoiceProps) {
  const roster = useQuery(rosterQuery(classroomId)).data;
  const isMainOver = evaluation.isOwnSittingClosed;
  const choice = (name: string, opensAt?: string | null, key?: string) => (
    <Row key={key} title={<Link href={codeAddress(evaluation.id, key)}>{name}</Link>}>
      {opensAt && t`From ${{ when: whenIn(evaluation, opensAt) }}`}
    </Row>
  );
  return (
    <Dialog title={t`Whose code?`} onClose={onClose}>
      <List>
        {evaluation.accessCode && !isMainOver && choice(t`The main sitting`, evaluation.opensAt)}
        {sittings
          .filter(({ group }) => group || roster)
          .map((sitting) => choice(nameOf(sitting, roster ?? []), sitting.opensAt, keyOf(sitting)))}
        {evaluation.accessCode && isMainOver && choice(t`The main sitting, which is over`)}
      </List>
    </Dialog>
  );
}

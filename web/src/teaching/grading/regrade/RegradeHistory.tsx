import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Time } from "../../../platform/ui/Time.tsx";

type Past = Schemas["PastRegrade"];

function titleOf({ graderName: grader, changesQuestion, version, neutralised, isTakingBack }: Past): string {
  if (isTakingBack) return t`${grader} took a regrade back`;
  if (version !== null) return t`${grader} took version ${version} from the quiz`;
  if (changesQuestion) return t`${grader} corrected it`;
  if (neutralised === null) return t`${grader} regraded it, with no change`;
  return neutralised ? t`${grader} neutralised it` : t`${grader} counted it again`;
}

/** Whether going back to before this regrade would also drop a later correction. */
export const dropsLater = (regrades: Past[], { id, changesQuestion }: Past) =>
  changesQuestion && regrades.some((later) => later.id > id && later.changesQuestion);

interface RegradeHistoryProps {
  regrades: Past[];
  /** The course's. */
  zone: string | null;
  onTakeBack(regrade: Past): void;
}

export function RegradeHistory({ regrades, zone, onTakeBack }: RegradeHistoryProps) {
  if (regrades.length === 0) return null;
  const takeBack = (regrade: Past) =>
    (regrade.changesQuestion || regrade.neutralised !== null) && (
      <Button small aria-label={t`Take back: ${{ regrade: titleOf(regrade) }}`} onClick={() => onTakeBack(regrade)}>
        {t`Take back`}
      </Button>
    );
  return (
    <Disclosure summary={t`Earlier regrades`}>
      <List>
        {regrades.map((regrade) => (
          <Row key={regrade.id} title={titleOf(regrade)} actions={takeBack(regrade)}>
            <Time at={regrade.madeAt} exact zone={zone} />
          </Row>
        ))}
      </List>
    </Disclosure>
  );
}

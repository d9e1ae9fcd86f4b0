import { t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { each } from "../../../bank/questions/shared/lists.ts";
import type { Schemas } from "../../../platform/api/client.ts";
import { List } from "../../../platform/ui/List.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { mayGrade } from "../../evaluations/evaluations.ts";
import type { Evaluation } from "../grading.ts";
import { GroupRow, Spelt } from "./GroupRow.tsx";
import { useAccepting } from "./useAccepting.ts";
import "./wrong.css";

type Field = Schemas["WrongField"];

interface WrongAnswersProps {
  evaluation: Evaluation;
  questionId: number;
  wrong: Schemas["WrongAnswers"];
  onReload(): void;
}

function titleOf({ part, blank }: Field): string | undefined {
  if (part === null) return blank === null ? undefined : t`Blank ${{ number: blank + 1 }}`;
  return blank === null
    ? t`Part ${{ part: partLabel(part) }}`
    : t`Part ${{ part: partLabel(part) }}, blank ${{ number: blank + 1 }}`;
}

export function WrongAnswers({
  evaluation,
  questionId,
  wrong: { after, format, fields },
  onReload,
}: WrongAnswersProps) {
  const accepting = useAccepting(evaluation.id, questionId, after);
  const [isAllowed, isReleased] = [mayGrade(evaluation), evaluation.state === "released"];
  const withWrong = fields.filter(({ groups }) => groups.length > 0);
  if (fields.length === 0)
    return <p className="muted">{t`This question has no short answer and no blank to group.`}</p>;
  if (withWrong.length === 0) return <p className="muted">{t`Nobody has given a wrong answer.`}</p>;

  function section(field: Field) {
    const { key, keyVaries, answered, wrong, groups, isDropdown } = field;
    const [title, choiceFormat] = [titleOf(field), isDropdown ? format : undefined];
    const unlisted = wrong - groups.reduce((sum, group) => sum + group.count, 0);
    const row = { accepting, isReleased, onReload, format: choiceFormat, place: title };
    return (
      <div className="stack wrong-field">
        <div className="stack tight">
          {title && <h3>{title}</h3>}
          <p className="wrong-spellings small">
            <span className="muted">{t`Key`}</span>
            {each(key, (text) => (
              <Spelt text={text} format={choiceFormat} />
            ))}
          </p>
          {keyVaries && (
            <p className="muted small">
              {t`Each student has their own key here, so no answer is right for everyone. To correct it, use Regrade.`}
            </p>
          )}
        </div>
        <ShowMore items={groups} first={withWrong.length > 1 ? 5 : 10}>
          {(shown) => (
            <List>
              {each(shown, (group) => (
                <GroupRow {...row} group={group} answered={answered} mayAccept={isAllowed && !keyVaries} />
              ))}
            </List>
          )}
        </ShowMore>
        {unlisted > 0 && (
          <p className="muted small">
            <Trans>
              The list leaves out <Plural value={{ count: unlisted }} one="# rarer answer" other="# rarer answers" />.
            </Trans>
          </p>
        )}
      </div>
    );
  }

  return (
    <>
      <p className="muted small">
        {isAllowed
          ? t`Accepting an answer adds it to this evaluation’s key, and regrades everyone.`
          : t`The results are released, so only an owner of the course can accept an answer.`}
      </p>
      {each(withWrong, section)}
    </>
  );
}

import { t } from "@lingui/core/macro";
import { Link } from "wouter";
import { Excerpt, titleOf } from "../../../platform/text/Excerpt.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { QUESTION_TYPES } from "../../questions/registry.ts";
import { questionAddress } from "../pools.ts";
import type { Question } from "./pages.ts";

interface QuestionRowProps {
  poolId: number;
  question: Question;
  isCurrent: boolean;
  isSelected: boolean;
  onToggle(extendsRange: boolean): void;
  onOpen(): void;
}

export function QuestionRow({ poolId, question, isCurrent, isSelected, onToggle, onOpen }: QuestionRowProps) {
  const { id, type, name, category, tags, version, hasDraft } = question;

  const tabIndex = isCurrent ? 0 : -1;
  return (
    <>
      <label className="tick">
        <input
          type="checkbox"
          aria-label={t`Select ${{ question: titleOf(question) }}`}
          tabIndex={tabIndex}
          checked={isSelected}
          onChange={({ nativeEvent }) => onToggle(nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)}
        />
      </label>
      <Link href={questionAddress(poolId, id)} tabIndex={tabIndex} onClick={onOpen}>
        <span className="question-title" dir="auto">
          <Excerpt of={question} />
        </span>
        <span className="question-facts muted">
          {hasDraft && <Badge tone="warning">{version === 0 ? t`Draft` : t`Unpublished changes`}</Badge>}
          {name && (
            <span>
              <bdi>{name}</bdi>
            </span>
          )}
          <span>{QUESTION_TYPES[type].name}</span>
          {category && (
            <span>
              <bdi>{category}</bdi>
            </span>
          )}
          {tags.map((tag) => (
            <Badge key={tag}>
              <bdi>{tag}</bdi>
            </Badge>
          ))}
        </span>
      </Link>
    </>
  );
}

import { plural, t } from "@lingui/core/macro";
import { useId } from "react";
import { each, letter } from "../../../bank/questions/shared/lists.ts";
import type { UsedComment } from "../pile/order.ts";

interface UsedCommentsProps {
  comments: UsedComment[];
  /** The plain letters are taken. */
  withShift: boolean;
  onPick(comment: UsedComment): void;
}

export function UsedComments({ comments, withShift, onPick }: UsedCommentsProps) {
  const id = useId();
  if (comments.length === 0) return null;
  return (
    <div className="stack tight">
      <p id={id} className="caption">
        {t`Comments so far`}
      </p>
      <ul className="used-comments" aria-labelledby={id}>
        {each(comments, (comment, position) => (
          <li>
            <button type="button" onClick={() => onPick(comment)}>
              <kbd>{withShift ? t`Shift ${{ letter: letter(position) }}` : letter(position)}</kbd>
              <span dir="auto">{comment.text}</span>
              {comment.points !== null && (
                <span className="muted">
                  {plural({ count: comment.points }, { one: "# point", other: "# points" })}
                </span>
              )}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

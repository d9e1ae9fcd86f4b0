import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import type { MouseEvent, ReactNode, Ref } from "react";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { toast, toastFailure } from "../../../platform/ui/Toast.tsx";
import { type Item, type Run, update } from "./run.ts";

interface ItemHeadingProps {
  run: Run;
  item: Item;
  title: string;
  badge?: ReactNode;
  headingRef?: Ref<HTMLHeadingElement>;
  /** Only where the page has one question. */
  hasKeys?: boolean;
}

/** After a click on a mark, Enter should still check the answer. */
export const leaveFocus = (event: MouseEvent) => event.preventDefault();

/** A question's number and category, and the learner's marks on it. */
export function ItemHeading({ run, item, title, badge, headingRef, hasKeys }: ItemHeadingProps) {
  const { important, disabled } = item.marks;
  const { mutate: mark } = useMutation({
    mutationFn(body: Partial<Schemas["OwnMarks"]>) {
      const path = { id: run.poolId, questionId: item.questionId };
      return reply(api.PATCH("/app/api/pools/{id}/questions/{questionId}/marks", { params: { path }, body }));
    },
    scope: { id: `marks-${item.questionId}` },
    onSuccess(marks, changes) {
      update(run.id, item.position, { marks });
      if (changes.disabled === undefined) return;
      const number = item.repeats ?? item.position;
      toast(
        marks.disabled
          ? t`Later runs will leave out question ${number}.`
          : t`Later runs will include question ${number}.`,
      );
    },
    onError: toastFailure,
  });
  const star = () => mark({ important: !important });
  const hide = () => mark({ disabled: !disabled });
  useKeys(hasKeys ? { "*": star, "-": hide } : {});

  return (
    <div className="heading-row item-heading">
      <div className="cluster">
        <h2 ref={headingRef} tabIndex={-1}>
          {title}
        </h2>
        {badge}
        {item.category && (
          <Badge>
            <bdi>{item.category}</bdi>
          </Badge>
        )}
      </div>
      <div className="cluster item-marks">
        <Button
          variant="quiet"
          small
          icon="star"
          aria-pressed={important}
          data-tone="warning"
          onMouseDown={leaveFocus}
          onClick={star}
        >
          <span className="mark-name">{t`Star`}</span>
        </Button>
        <Button
          variant="quiet"
          small
          icon="hidden"
          aria-pressed={disabled}
          data-tone="danger"
          onMouseDown={leaveFocus}
          onClick={hide}
        >
          <span className="mark-name">{t`Never show again`}</span>
        </Button>
      </div>
    </div>
  );
}

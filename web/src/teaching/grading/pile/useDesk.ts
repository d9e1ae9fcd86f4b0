import { t } from "@lingui/core/macro";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { useSearchParams } from "wouter";
import { preloadFiles } from "../../../bank/questions/files/source.ts";
import type { Schemas } from "../../../platform/api/client.ts";
import { toast } from "../../../platform/ui/Toast.tsx";
import { type GivenGrade, isConflict, useGrades } from "../grade/useGrades.ts";
import { type Gradable, gradable, type Reviewed } from "../grading.ts";
import type { Opening } from "./Line.ts";
import { isSame, isTeam, type Overview, type Question, refreshCounts, type Spot, spotOf } from "./marking.ts";
import { offered, waits } from "./order.ts";
import { useLine } from "./useLine.ts";
import { useAnswers } from "./usePile.ts";

const PRELOADED = 3;

export interface Setting {
  question: Question;
  overview: Overview;
  mayGrade: boolean;
}

export type DeskState = ReturnType<typeof useDesk>;

const partsOf = (answer: Reviewed): Gradable[] =>
  answer.parts.length > 0 ? answer.parts.map((_, part) => gradable(answer, part)) : [gradable(answer)];

/** Joins the answers, the line that they come in, and the grades on their way to the server. */
export function useDesk({ question, overview }: Setting, pile: Schemas["MarkingPile"], reload: () => Promise<unknown>) {
  const { answers, flags, add } = useAnswers(pile);
  const [search] = useSearchParams();
  const [comments, setComments] = useState(() => offered([], pile.comments));
  const isStaff = overview.role !== "grader";
  const all = answers.flatMap(partsOf);

  const grades = useGrades({
    onSaved: async (answer) => add({ answers: [answer], flags: [], revision: 0 }),
    async onFailed(item, error) {
      await reload();
      const [shown, hasDraft] = inView.current;
      if (isSame(item, shown)) return;
      // Enter saves nothing over a conflict, so going back to one is safe even for a grader who types on.
      if (shown && isConflict(error) && !hasDraft) line.show(item);
      else toast(t`Your points for an earlier answer are not saved. ${{ reason: error.message }}`);
    },
  });

  /** A draft that is older than the grade was saved just as the page closed. */
  const hasLiveDraft = (item: Gradable) => grades.draftOf(item)?.revision === (item.marking?.revision ?? 0);
  const [leftOver] = useState(() => all.filter(hasLiveDraft));

  function opening(): Opening {
    const marked = pile.marked.map(spotOf).filter((spot) => all.some((item) => isSame(item, spot)));
    const ofChosen = all.filter(({ attemptId }) => isStaff && String(attemptId) === search.get("answer"));
    const chosen = ofChosen.find(({ part }) => String(part) === search.get("part")) ?? ofChosen[0];
    const otherwise = isStaff ? (all.find(waits) ?? all[0]) : marked.at(-1);
    return {
      marked,
      begun: leftOver.filter(waits).map(spotOf),
      chosen: chosen && spotOf(chosen),
      otherwise: otherwise && spotOf(otherwise),
      mayBrowse: isStaff,
    };
  }

  const [line, standing] = useLine(question, opening, add);
  const { at, ahead, news, isAwaiting, isBrowsing } = standing;
  const positionOf = (spot: Spot | undefined) => answers.findIndex(({ attemptId }) => attemptId === spot?.attemptId);
  const position = positionOf(at);
  const answer = isAwaiting ? undefined : answers[position];
  const current = answer && gradable(answer, at?.part);

  const inView = useRef<[at: Spot | undefined, hasDraft: boolean]>([undefined, false]);
  useLayoutEffect(() => {
    inView.current = [current, Boolean(current && grades.draftOf(current))];
    return () => {
      inView.current = [undefined, false];
    };
  });

  const isStale = news !== undefined && news.revision > pile.revision;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each newer revision is read once
  useEffect(() => {
    if (isStale) void reload();
  }, [isStale, news?.revision, pile.revision]);

  const isLeftToOthers = news !== undefined && news.free === 0 && ahead.length === 0 && !standing.holdsIt;
  useEffect(() => {
    if (isLeftToOthers) void refreshCounts(question.id);
  }, [isLeftToOthers, question.id]);

  const preloaded = useRef(new Set<number>()).current;
  useEffect(() => {
    for (const next of ahead.slice(0, PRELOADED).map((spot) => answers[positionOf(spot)])) {
      if (next && !preloaded.has(next.attemptId)) preloadFiles(next);
      if (next) preloaded.add(next.attemptId);
    }
  });

  const hasFailed = (item: Gradable) => Boolean(grades.savingOf(item).error && grades.draftOf(item));
  const isAtRisk = all.some((item) => grades.savingOf(item).isPending || hasFailed(item));
  useEffect(() => {
    if (!isAtRisk) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [isAtRisk]);

  const isLeftOver = (item: Gradable) =>
    leftOver.some((other) => isSame(other, item)) &&
    hasLiveDraft(item) &&
    !grades.savingOf(item).isPending &&
    !ahead.some((spot) => isSame(spot, item));

  const beside = (other: Reviewed | undefined) => other && at && { attemptId: other.attemptId, part: at.part };
  /** A key's points are overridden in the order of the list, since none of those answers waits. */
  const goesByList = isStaff && (isBrowsing || current?.isOpen === false);

  function step(by: number) {
    const neighbour = beside(answers.at((position + by) % answers.length));
    if (goesByList && neighbour) return line.show(neighbour);
    if (line.retrace(by) || (by > 0 && line.skip())) return;
    // In a team, the neighbour may be a colleague's.
    if (neighbour && !isTeam(overview) && ahead.length === 0) line.browse(neighbour);
  }

  function onSent(isSaved: Promise<boolean>, { points = null, comment }: GivenGrade) {
    if (!current) return;
    const text = comment?.trim();
    setComments(offered(comments, [...(text ? [{ part: current.part, text, points }] : []), ...pile.comments]));
    if (points === null) return void isSaved.then(() => line.sync());
    line.finish(isSaved);
    const following = beside(answers[position + 1]);
    if (waits(current)) line.goOn();
    else if (goesByList) line.show(following ?? current);
    else if (!line.goOn()) line.retrace(1);
  }

  function turnTo(item: Gradable) {
    if (item.isOpen) line.turnTo(spotOf(item));
    else line.show(spotOf(item));
  }

  return {
    ...{ line, standing, answers, answer, current, flags, grades, isStaff, positionOf, step, onSent, turnTo },
    isByKey: all.length > 0 && !all.some(({ isOpen }) => isOpen),
    firstWaiting: all.find(waits),
    comments: comments.filter(({ part }) => part === current?.part),
    unsaved: all.filter((item) => !isSame(item, current) && (hasFailed(item) || isLeftOver(item))),
  };
}

import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";

export type Audience = Schemas["Connection"]["audience"];

interface Tools {
  name: string;
  purpose: string;
  reads: string[];
  writes: string[];
  /** Whatever the access. */
  never: string[];
}

/** The two sets of tools, each at an address of its own. */
export const AUDIENCES: Record<Audience, Tools> = {
  study: {
    name: t`Study tools`,
    purpose: t`Write your own quizzes, and be tutored through them.`,
    reads: [t`Read your own quizzes, their answers, marks and scores`],
    writes: [t`Add to them, change them, and quiz you on them`, t`Move them to the trash, where they stay for 30 days`],
    never: [t`Empty the trash`, t`Read other people’s answers or grades`, t`Manage your account or your tokens`],
  },
  teaching: {
    name: t`Teaching tools`,
    purpose: t`Draft courses, questions, exams and polls, for you to open.`,
    reads: [
      t`Read your courses, evaluations and the quizzes open to you, with their keys`,
      t`Read how each question did, across ten answers or more`,
    ],
    writes: [
      t`Make courses, classrooms and quizzes, and link a quiz to a course`,
      t`Add and change questions`,
      t`Prepare templates, draft evaluations and polls`,
    ],
    never: [
      t`Read a roster, or a student’s answers or grades`,
      t`Start, schedule, close, grade or release anything`,
      t`Change an evaluation that is no longer a draft`,
      t`Delete a course, a quiz, a question or an evaluation`,
      t`Manage your account or your tokens`,
    ],
  },
};

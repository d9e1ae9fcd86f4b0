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
    name: "Study tools",
    purpose: "Write your own quizzes, and be tutored through them.",
    reads: ["Read your own quizzes, their answers, marks and scores"],
    writes: ["Add to them, change them, and quiz you on them", "Move them to the trash, where they stay for 30 days"],
    never: ["Empty the trash", "Read other people’s answers or grades", "Manage your account or your tokens"],
  },
  teaching: {
    name: "Teaching tools",
    purpose: "Draft courses, questions, exams and polls, for you to open.",
    reads: [
      "Read your courses, evaluations and the quizzes open to you, with their keys",
      "Read how each question did, across ten answers or more",
    ],
    writes: [
      "Make courses, classrooms and quizzes, and link a quiz to a course",
      "Add and change questions",
      "Prepare templates, draft evaluations and polls",
    ],
    never: [
      "Read a roster, or a student’s answers or grades",
      "Start, schedule, close, grade or release anything",
      "Change an evaluation that is no longer a draft",
      "Delete a course, a quiz, a question or an evaluation",
      "Manage your account or your tokens",
    ],
  },
};

import { EditorPage } from "../../bank/editor/EditorPage.tsx";
import { ExtraAction } from "../../bank/editor/QuestionPage.tsx";
import type { Question } from "../../bank/editor/work.ts";
import { RegradeButton } from "../../learning/practice/OwnRegrade.tsx";
import { PollButton } from "../../teaching/polls/PollButton.tsx";

function Extras({ question }: { question: Question }) {
  return (
    <>
      <RegradeButton question={question} />
      <PollButton question={question} />
    </>
  );
}

export default function EditorWithExtras() {
  return (
    <ExtraAction value={Extras}>
      <EditorPage />
    </ExtraAction>
  );
}

import { EditorPage } from "../../bank/editor/EditorPage.tsx";
import { ExtraAction } from "../../bank/editor/QuestionPage.tsx";
import { PollButton } from "../../teaching/polls/PollButton.tsx";

export default function EditorWithPolls() {
  return (
    <ExtraAction value={PollButton}>
      <EditorPage />
    </ExtraAction>
  );
}

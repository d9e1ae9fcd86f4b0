import { Page } from "../ui/Page.tsx";

/** Its route names the pool `:id`, and a question that exists `:questionId`. */
export default function EditorPage() {
  return <Page title="Question" width="wide" />;
}

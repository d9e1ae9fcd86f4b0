import { lazy } from "react";
import { Route, Switch } from "wouter";
import { SignedIn } from "../account/SignedIn.tsx";
import { NotFoundPage } from "./NotFoundPage.tsx";

const AccountsPage = lazy(() => import("../admin/AccountsPage.tsx"));
const AttemptPage = lazy(() => import("../exam/player/AttemptPage.tsx"));
const AuditPage = lazy(() => import("../admin/AuditPage.tsx"));
const BallotPage = lazy(() => import("../polls/vote/BallotPage.tsx"));
const ClassroomPage = lazy(() => import("../classrooms/ClassroomPage.tsx"));
const CodePage = lazy(() => import("../polls/vote/CodePage.tsx"));
const ConnectErrorPage = lazy(() => import("../assistants/ConnectErrorPage.tsx"));
const ConsentPage = lazy(() => import("../assistants/ConsentPage.tsx"));
const CoursePage = lazy(() => import("../courses/CoursePage.tsx"));
const CoursesPage = lazy(() => import("../courses/CoursesPage.tsx"));
const EditorPage = lazy(() => import("../editor/EditorPage.tsx"));
const EvaluationPage = lazy(() => import("../evaluations/EvaluationPage.tsx"));
const HomePage = lazy(() => import("../home/HomePage.tsx"));
const JoinPage = lazy(() => import("../join/JoinPage.tsx"));
const LobbyPage = lazy(() => import("../exam/LobbyPage.tsx"));
const PollsPage = lazy(() => import("../polls/PollsPage.tsx"));
const PoolPage = lazy(() => import("../pools/PoolPage.tsx"));
const PracticePage = lazy(() => import("../practice/PracticePage.tsx"));
const ProjectorPage = lazy(() => import("../polls/projector/ProjectorPage.tsx"));
const ReferencePage = lazy(() => import("../reference/ReferencePage.tsx"));
const ReviewPage = lazy(() => import("../grading/script/ReviewPage.tsx"));
const RunPage = lazy(() => import("../practice/run/RunPage.tsx"));
const ScriptPage = lazy(() => import("../grading/script/ScriptPage.tsx"));
const SettingsPage = lazy(() => import("../settings/SettingsPage.tsx"));
const SignInPage = lazy(() => import("../account/SignInPage.tsx"));
const TrashPage = lazy(() => import("../trash/TrashPage.tsx"));
const WelcomePage = lazy(() => import("../account/WelcomePage.tsx"));

export function Routes() {
  return (
    <Switch>
      <Route path="/sign-in" component={SignInPage} />
      <Route path="/welcome" component={WelcomePage} />
      <Route path="/join" component={JoinPage} />
      <Route path="/swagger" component={ReferencePage} />
      <Route path="/connect/error" component={ConnectErrorPage} />
      <Route path="/connect/:id">
        {({ id }) => (
          <SignedIn>
            <ConsentPage id={id} />
          </SignedIn>
        )}
      </Route>
      <Route path="/pools/:id/practice/:section?">
        <SignedIn orOpenMode>
          <PracticePage />
        </SignedIn>
      </Route>
      <Route path="/runs/:id">
        <SignedIn orOpenMode>
          <RunPage />
        </SignedIn>
      </Route>
      <Route path="/exams/:id">
        <SignedIn>
          <LobbyPage />
        </SignedIn>
      </Route>
      <Route path="/attempts/:id">
        <SignedIn>
          <AttemptPage />
        </SignedIn>
      </Route>
      <Route path="/attempts/:id/review">
        <SignedIn>
          <ReviewPage />
        </SignedIn>
      </Route>
      <Route path="/attempts/:id/script">
        <SignedIn>
          <ScriptPage />
        </SignedIn>
      </Route>
      <Route path="/pools/:id/:section?">
        <SignedIn orOpenMode>
          <PoolPage />
        </SignedIn>
      </Route>
      <Route path="/trash">
        <SignedIn orOpenMode>
          <TrashPage />
        </SignedIn>
      </Route>
      <Route path="/">
        <SignedIn orOpenMode>
          <HomePage />
        </SignedIn>
      </Route>
      <Route path="/pools/:id/questions/:questionId">
        <SignedIn orOpenMode>
          <EditorPage />
        </SignedIn>
      </Route>
      <Route path="/courses">
        <SignedIn>
          <CoursesPage />
        </SignedIn>
      </Route>
      <Route path="/courses/:id/:section?">
        <SignedIn>
          <CoursePage />
        </SignedIn>
      </Route>
      <Route path="/classrooms/:id/:section?">
        <SignedIn>
          <ClassroomPage />
        </SignedIn>
      </Route>
      <Route path="/evaluations/:id/:section?">
        <SignedIn>
          <EvaluationPage />
        </SignedIn>
      </Route>
      <Route path="/vote" component={CodePage} />
      <Route path="/vote/:code" component={BallotPage} />
      <Route path="/polls">
        <SignedIn>
          <PollsPage />
        </SignedIn>
      </Route>
      <Route path="/polls/:id">
        <SignedIn>
          <ProjectorPage />
        </SignedIn>
      </Route>
      <Route path="/settings">
        <SignedIn>
          <SettingsPage />
        </SignedIn>
      </Route>
      <Route path="/admin">
        <SignedIn>
          <AccountsPage />
        </SignedIn>
      </Route>
      <Route path="/admin/audit">
        <SignedIn>
          <AuditPage />
        </SignedIn>
      </Route>
      <Route component={NotFoundPage} />
    </Switch>
  );
}

import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import { ApiError, api, byId, reply } from "../../platform/api/client.ts";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { attemptAddress, type Lobby, refreshStudent } from "./exam.ts";
import "./Start.css";

const LONGEST_CODE = 64;

/** A wrong or a slowed guess belongs beside its field. */
const isAboutCode = (error: unknown): error is ApiError =>
  error instanceof ApiError && (error.code === "access_code_required" || error.code === "throttled");

/** Begins an attempt, with the room's code if there is one. */
export function Start({ lobby: { id, room, attempts } }: { lobby: Lobby }) {
  const [, navigate] = useLocation();

  async function start({ text }: Fields) {
    const body = room.needsCode ? { accessCode: text("accessCode") } : undefined;
    try {
      navigate(attemptAddress((await reply(api.POST("/app/api/evaluations/{id}/attempt", { ...byId(id), body }))).id));
    } catch (error) {
      void refreshStudent();
      if (!isAboutCode(error)) throw error;
      throw new ApiError(error.status, {
        message: error.message,
        details: [{ field: "accessCode", message: error.message }],
      });
    }
  }

  return (
    <Form onSubmit={start}>
      {room.needsCode && (
        <div className="access-code">
          <TextField
            name="accessCode"
            label={t`Access code`}
            hint={t`Your teacher gives it out in the room.`}
            required
            maxLength={LONGEST_CODE}
            autoComplete="off"
            autoCapitalize="none"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="go"
          />
        </div>
      )}
      <div className="cluster">
        <SubmitButton icon="play">{attempts.length > 0 ? t`Start again` : t`Start`}</SubmitButton>
        <span className="muted small">{t`Your answers are saved as you give them.`}</span>
      </div>
    </Form>
  );
}

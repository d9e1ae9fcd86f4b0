import { refreshPools } from "../../../bank/pools/pools.ts";
import { api, reply } from "../../../platform/api/client.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { ownClock, type Progress } from "../practice.ts";

export function PlanDialog({ progress: { poolId, plan, exam }, onClose }: { progress: Progress; onClose(): void }) {
  async function save({ text }: Fields) {
    const number = (name: string) => (text(name) ? Number(text(name)) : null);
    const body = {
      examDate: text("examDate") || null,
      target: number("target"),
      newPerDay: number("newPerDay"),
      reviewsPerDay: number("reviewsPerDay"),
    };
    await reply(api.PUT("/app/api/pools/{id}/plan", { params: { path: { id: poolId }, query: ownClock() }, body }));
    await refreshPools();
    onClose();
  }
  const number = (name: "target" | "newPerDay" | "reviewsPerDay") =>
    ({ name, type: "number", inputMode: "numeric", min: 0, max: 5000, defaultValue: plan[name] ?? "" }) as const;
  return (
    <Dialog title="Study plan" onClose={onClose}>
      <Form onSubmit={save}>
        <div className="columns">
          <TextField label="Exam date" name="examDate" type="date" defaultValue={exam?.date} hint="Empty for none." />
          <TextField label="Target, in %" placeholder="80" {...number("target")} min={1} max={100} />
          <TextField
            label="New questions a day"
            placeholder="Automatic"
            hint="Empty for 20, or as many as the exam date calls for."
            {...number("newPerDay")}
          />
          <TextField label="Most reviews a day" placeholder="200" {...number("reviewsPerDay")} />
        </div>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton>Save</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

import { useMutation } from "@tanstack/react-query";
import { Button, type ButtonProps } from "./Button.tsx";
import { toastFailure } from "./Toast.tsx";

/** Busy while its action runs. A failure shows as a toast. */
export function ActionButton({ action, ...button }: ButtonProps & { action(): Promise<unknown> }) {
  const { mutate, isPending } = useMutation({ mutationFn: action, onError: toastFailure, gcTime: 0 });
  return <Button {...button} busy={isPending} onClick={() => mutate()} />;
}

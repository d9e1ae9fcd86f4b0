import "./Progress.css";

/** Without a `share`, from 0 to 1, it only shows that work is going on. */
export function Progress({ label, share }: { label: string; share?: number }) {
  return (
    <label className="progress stack tight small">
      {label}
      <progress value={share} />
    </label>
  );
}

import "./Icon.css";

const PATHS = {
  alert: "M12 3.5 21.5 20h-19zM12 10v4.5M12 17.2v.1",
  bolt: "M13 3 5 13.5h6L11 21l8-10.5h-6z",
  camera: "M3.5 8h4L9 5.5h6L16.5 8h4v11h-17zM12 10a3.2 3.2 0 1 0 0 6.4 3.2 3.2 0 0 0 0-6.4",
  cards: "M4 9h13v11H4zM8 9V5h13v11h-4",
  check: "m5 12.5 4.5 4.5L19 7.5",
  chevron: "m9 6 6 6-6 6",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3.5 2",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  document: "M6 3.5h8l4.5 4.5v12.5H6zM13.5 3.5v5h5M9 13h6.5M9 16.5h6.5",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  flag: "M5.5 21V4h13L15 8.5l3.5 4.5h-13",
  folder: "M3.5 5.5h6l2 2.5h9v11h-17z",
  hidden: "M2.5 12Q6 5.5 12 5.5t9.5 6.5Q18 18.5 12 18.5T2.5 12M4.5 4l15 16",
  image: "M4 5h16v14H4zM4 16l4.5-4.5L14 17M12.5 15.5 15.5 13l4.5 4M15 9v.1",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5.5M12 7.7v.1",
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M11.2 12.3 19.5 4M16.5 7l3 3",
  keyboard: "M3 6h18v12H3zM7 10v.1M10.3 10v.1M13.7 10v.1M17 10v.1M8 14.5h8",
  minus: "M5 12h14",
  pause: "M8.5 5v14M15.5 5v14",
  people:
    "M9 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 19.5a6.5 5 0 0 1 13 0M15.5 4.8a3.5 3.5 0 0 1 0 6.4M18 15a6 5 0 0 1 3.5 4.5",
  phone: "M7 3h10v18H7zM11 17.5h2",
  play: "M7.5 5v14L19 12z",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  plus: "M12 5v14M5 12h14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20",
  tag: "M4 4h7.5l9 9-7.5 7.5-9-9zM8.3 8.2v.1",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l.8 13h9.4l.8-13",
  star: "m12 3.5 2.6 5.6 6.1.8-4.5 4.2 1.2 6L12 17.1l-5.4 3 1.2-6-4.5-4.2 6.1-.8z",
  turn: "M19.5 12A7.5 7.5 0 1 1 17 6.4L19.5 9M19.5 4v5h-5",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 15.5v-11M7.5 8.5 12 4l4.5 4.5M5 20h14",
};

export type IconName = keyof typeof PATHS;
export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";

/** Always decoration: the words beside it carry the meaning. */
export function Icon({ name, tone }: { name: IconName; tone?: Tone }) {
  return (
    <svg className="icon" data-icon={name} data-tone={tone} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

import "./platform/ui/styles/index.css";
import { loadLanguage } from "./platform/language/load.ts";

loadLanguage().then(() => import("./app/start.tsx"));

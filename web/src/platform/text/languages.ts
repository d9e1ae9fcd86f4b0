import { t } from "@lingui/core/macro";

/** The languages that a code box knows: the name that a question has, the one that people read, and other spellings. */
const KNOWN = [
  ["text", t`Plain text`, "txt plain plaintext"],
  ["assembly", t`Assembly (x86)`, "asm x86 x86asm"],
  ["bash", "Bash", "sh shell"],
  ["c", "C", "h"],
  ["cpp", "C++", "c++"],
  ["csharp", "C#", "c# cs"],
  ["css", "CSS", ""],
  ["fortran", "Fortran", "f90"],
  ["go", "Go", "golang"],
  ["haskell", "Haskell", "hs"],
  ["html", "HTML", ""],
  ["java", "Java", ""],
  ["javascript", "JavaScript", "js"],
  ["json", "JSON", ""],
  ["julia", "Julia", "jl"],
  ["kotlin", "Kotlin", "kt"],
  ["latex", "LaTeX", "tex"],
  ["lua", "Lua", ""],
  ["matlab", "MATLAB", "octave"],
  ["ocaml", "OCaml", "ml"],
  ["pascal", "Pascal", "delphi"],
  ["python", "Python", "py python3"],
  ["r", "R", ""],
  ["ruby", "Ruby", "rb"],
  ["rust", "Rust", "rs"],
  ["scala", "Scala", ""],
  ["scheme", "Scheme", "racket"],
  ["sql", "SQL", ""],
  ["swift", "Swift", ""],
  ["typescript", "TypeScript", "ts"],
  ["verilog", "Verilog", ""],
  ["vhdl", "VHDL", ""],
  ["xml", "XML", ""],
  ["yaml", "YAML", "yml"],
] as const;

export type Language = (typeof KNOWN)[number][0];

export const LANGUAGES = KNOWN.map(([name, label]): [value: string, label: string] => [name, label]);

/** One that is not known has no `name`, and goes by what its author wrote. */
export function languageOf(written: string): { name?: Language; label: string } {
  const word = written.toLowerCase();
  const [name, label = written] = KNOWN.find(([name, , others]) => [name, ...others.split(" ")].includes(word)) ?? [];
  return { name, label };
}

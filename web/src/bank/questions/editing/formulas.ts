/** What the editor proposes from a formula as it is typed. Only the server reads one. */

const NAME = String.raw`\p{L}[\p{L}\d_₀-₉]*`;

export const PLACEHOLDER = new RegExp(String.raw`\[\[\s*(${NAME})\s*\]\]`, "gu");

/** What shows a variable's value in a text. */
export const placeholder = (name: string) => `[[${name}]]`;

export const namesShownIn = (text: string) => [
  ...new Set([...text.matchAll(PLACEHOLDER)].map(([, name = ""]) => name)),
];

const CONSTANTS = ["pi", "π", "e"];

/** The variable that is all of this formula. */
export function nameIn(formula: string | number): string | undefined {
  const name = new RegExp(`^${NAME}$`, "u").exec(String(formula).replace(PLACEHOLDER, "$1").trim())?.[0];
  return name && !CONSTANTS.includes(name) ? name : undefined;
}

/** The functions that take one argument, and so need no brackets and no comma. */
const OF_ONE = "(?:arc|ar|a)?(?:sin|cos|tan|cosec|sec|csc|cot)h?|sqrt|cbrt|exp|ln|lg|abs";
const TAKES_ONE = new RegExp(`^(?:${OF_ONE}|rad|deg|floor|ceil|log10|log2)$`, "i");

/** With `9,81` as `9.81`, wherever that comma cannot be one between arguments or thousands. */
export function withDecimalPoints(formula: string): string {
  const takesList: boolean[] = [];
  const pieces = new RegExp(String.raw`(?:(${NAME})\s*)?[([{]|[)\]}]|${NAME}|[\d.]+(?:,[\d.]+)*`, "gu");
  return formula.replace(pieces, (piece, called?: string) => {
    if (/[([{]$/.test(piece)) takesList.push(called !== undefined && !TAKES_ONE.test(called));
    if (")]}".includes(piece)) takesList.pop();
    const isDecimal = /^\d+,\d+$/.test(piece) && !/^[1-9]\d{0,2},\d{3}$/.test(piece);
    return isDecimal && (!takesList.at(-1) || formula.includes(";")) ? piece.replace(",", ".") : piece;
  });
}

const GREEK =
  "alpha|beta|gamma|delta|epsilon|zeta|theta|eta|iota|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi|chi|psi|omega|" +
  "Gamma|Delta|Theta|Lambda|Sigma|Phi|Psi|Omega";
const CALLED = String.raw`(?:log\w*|root|pow|min|max|mod|floor|ceil|round|sign|sgn|factorial|binomial|rad|deg)(?=\s*\()`;
const NO_SYMBOL = String.raw`[\d.]+(?:[eE][-+]?\d+)?|${CALLED}|${OF_ONE}|log|pi`;
const SYMBOL = String.raw`(?:${GREEK}|[^\P{L}\p{Lm}])(?:_[\p{L}\d]+|[\d₀-₉]*)`;

/** The letters of an expression that are no function, constant or variable: `2ax + sinθ` has a, x and θ. */
export function symbolsIn(expression: string, variables: string[]): string[] {
  const words = variables.filter((name) => name.length > 1 && nameIn(name) === name);
  const skipped = [...words.toSorted((one, other) => other.length - one.length), NO_SYMBOL].join("|");
  // "y =" only says what the answer is called.
  const found = expression.replace(/^[^=<>]*=/, "").matchAll(new RegExp(`${skipped}|(${SYMBOL})`, "gu"));
  const symbols = [...found].flatMap(([, symbol]) => symbol ?? []);
  return [...new Set(symbols)].filter((symbol) => !CONSTANTS.includes(symbol) && !variables.includes(symbol));
}

import { expect, test } from "vitest";
import { call } from "../support/classroom.ts";
import { closedExam, IRON, typed } from "../support/graded-exam.ts";
import { inLibreOffice } from "../support/spreadsheet.ts";

test("LibreOffice reads our grades and questions as they are meant, from XLSX and from CSV", async () => {
  const sum = { question: 'Is "1/2", or 1;2, a date?\nSay so.', choices: ["=1+1", "007", "1/2"], answer: "007" };
  const bands = [
    { name: "02", from: 30, passes: true },
    { name: "00", from: 0, passes: false },
  ];
  const { server, page, id, classroom, poolId } = await closedExam({
    paper: [
      [IRON, 1.5],
      [sum, 1],
    ],
    answers: { "=1+1": null, Bruno: [], "Zoë Müller, 渡辺": [typed("Fe")] },
    settings: { gradingScale: { kind: "bands", bands } },
  });
  const roster = await call<{ id: number; name: string }[]>(page, "GET", `${classroom}/roster`);
  await call(page, "DELETE", `${classroom}/students/${roster.find(({ name }) => name === "Bruno")?.id}`);

  for (const kind of ["xlsx", "csv"] as const) {
    const read = (address: string) => inLibreOffice(page, server.folder, `/app/api${address}`, kind);
    const formula = kind === "csv" ? "'=1+1" : "=1+1";
    expect(await read(`/evaluations/${id}/results.${kind}`)).toEqual([
      ["email", "name", "item 1 (of 1.5)", "item 2 (of 1)", "total", "grade", "result", "roster"],
      ["s0@example.org", formula, null, null, null, "absent"],
      ["s1@example.org", "Bruno", 0, 0, 0, "00", "fail", "removed"],
      ["s2@example.org", "Zoë Müller, 渡辺", 1.5, 0, 1.5, "02", "pass"],
    ]);
    expect(await read(`${classroom}/gradebook.${kind}`)).toEqual([
      ["email", "name", "Midterm", "Midterm (result)", "roster"],
      ["s0@example.org", formula, "absent"],
      ["s1@example.org", "Bruno", "00", "fail", "removed"],
      ["s2@example.org", "Zoë Müller, 渡辺", "02", "pass"],
    ]);
    const questions = await read(`/pools/${poolId}/export?format=${kind}`);
    expect(questions[2]).toEqual(expect.arrayContaining([sum.question, formula, "007", "1/2"]));
  }
});

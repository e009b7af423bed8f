import { expect, test } from "vitest";
import { realAuthor, realTitle } from "./placeholders.js";

test.each(["(anonymous)", "Unknown Title", "PowerPoint Presentation", "Word Document", "report.docx"])(
  "%s is no title",
  (title) => expect(realTitle(title)).toBe(""),
);

test.each(["(anonymous)", "Microsoft Office User", "openpyxl"])("%s is no author", (author) =>
  expect(realAuthor(author)).toBe(""),
);

test("names that only begin like a placeholder stay", () => {
  expect(realTitle("Unknown unknowns in planning")).toBe("Unknown unknowns in planning");
  expect(realAuthor("Administrative Office")).toBe("Administrative Office");
});

import type { ExtractedDocument } from "../../extract/document.js";
import { extractOpenApi } from "../../extract/openapi/markdown.js";

export const extractApiPage = ([document = ""]: string[], url: string): ExtractedDocument =>
  extractOpenApi(document, url);

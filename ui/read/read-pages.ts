import type { Page, PickObject } from "../../src/contract/generated/types.js";
import type { CallOptions, Host } from "../host/host.js";
import { pagesOf, textOf } from "../host/tool-results.js";
import { messageOf } from "../parts/words.js";
import { pagesFromText } from "./page-text.js";

export type FullPick = PickObject & { id: string; url: string; title: string; source: string };

/** Gives one page for each pick, in order. When the call itself fails, each page carries the cause. */
export async function readPages(host: Host, picks: FullPick[], options?: CallOptions): Promise<Page[]> {
  try {
    const result = await host.callTool("delve_sources", { picks }, options);
    const pages = pagesOf(result) ?? pagesFromText(textOf(result), picks);
    if (pages?.length === picks.length) return pages;
    if (result.isError || picks.length === 1) throw new Error(textOf(result) || "The reply was empty.");
    // The text could not be split with certainty. A reply about one page needs no splitting.
    return (
      await Promise.all(picks.map((pick) => readPages(host, [pick], { signal: options?.signal })))
    ).flat();
  } catch (error) {
    return picks.map((pick) => ({ ...pick, content: "", error: messageOf(error) }));
  }
}

// How a question gets a repository's list and files: through the loader, within GitHub's limits and its own.

import { usableKey } from "../../../backends/common/ask.js";
import type { BackendContext } from "../../../backends/context.js";
import { encodedPath, fileAt, pageOf } from "../../../backends/github/addresses.js";
import { readingLimits } from "../../../backends/github/api.js";
import { fileReader, isAbsent } from "../../../backends/github/raw-file.js";
import { apiOf, fetchHome, fetchTree, type Home } from "../../../backends/github/repository.js";
import type { Tree } from "../../../backends/github/tree.js";
import { MEGABYTE } from "../../../config/limits.js";
import type { Call } from "../../../contract/call.js";
import { keyOf } from "../../cache.js";
import { type Crawl, pickPolicy } from "../../fetch/policy.js";
import { atBackend } from "../../fetch/site-route.js";
import { extract, type Visit, withVisit } from "../../fetch/visit.js";
import type { Loader } from "../../loader.js";
import type { WholePage } from "../../whole-page.js";
import { openSiteFiles } from "../crawl-policy.js";
import { MAX_FILE_BYTES } from "./kinds.js";

/** Of the 60 an hour that GitHub allows without a token. */
export const MAX_API_REQUESTS = 2;
/** GitHub's longest list has 100,000 entries, each with a hash and an address. */
const MAX_TREE_BYTES = 40 * MEGABYTE;

/** A repository's list and files for one question, from the cache or else from GitHub. */
export interface RepositoryRequests {
  crawl: Crawl;
  /** Those that went to the API. They are among the crawl's. */
  apiRequests(): number;
  defaultBranch(): Promise<string>;
  /** Gives nothing when it would take more requests to the API than are left. */
  tree(ref: string): Promise<Tree | undefined>;
  file(ref: string, path: string): Promise<WholePage>;
  /** Keeps what took requests to work out, for the next question. */
  remembered<Value>(name: unknown[], make: () => Promise<Value>): Promise<Value>;
}

export const addressOf = (repository: string, kind: "blob" | "tree", ref: string, path: string): string =>
  pageOf(kind, `${repository}/${encodedPath(`${ref}/${path}`.replace(/\/$/, ""))}`);

class Unaffordable extends Error {}

export function openRequests(
  repository: string,
  loader: Loader,
  call: Call,
  signal: AbortSignal,
): RepositoryRequests {
  const { services } = loader;
  const { config, cache } = services;
  const token = usableKey(config.githubToken, config);
  const files = openSiteFiles(loader, call, signal, {
    name: "repository",
    onlyRoute: fileReader(fileAt),
    maxBytes: () => MAX_FILE_BYTES,
    // The API and the raw host are there for programs, and no web page is read.
    robotsAdvice: undefined,
  });
  const { crawl } = files;
  const policy = { ...pickPolicy(config, call.caller), crawl, maxBytes: () => MAX_TREE_BYTES };
  const api = { label: "GitHub's API", limits: readingLimits(config) };
  let apiRequests = 0;
  let home: Home | undefined;

  const visiting = <Value>(signal: AbortSignal, work: (visit: Visit) => Promise<Value>): Promise<Value> =>
    withVisit(new URL(apiOf(repository)), { services, policy, signal }, work);

  /** Nothing else of the question runs meanwhile, so the crawl's count tells of redirects too. */
  async function askApi<Value>(
    visit: Visit,
    work: (context: BackendContext) => Promise<Value>,
  ): Promise<Value> {
    const before = crawl.requests;
    try {
      return await atBackend(api, visit, work);
    } finally {
      apiRequests += crawl.requests - before;
    }
  }

  /** It is never taken from the cache, as a repository may have been made private since. */
  async function homeOf(visit: Visit): Promise<Home> {
    home ??= await askApi(visit, (context) => fetchHome(repository, token, context));
    return home;
  }

  async function kept<Value>(
    name: unknown[],
    make: (signal: AbortSignal) => Promise<string>,
  ): Promise<Value> {
    const key = keyOf(call.caller, "repository", repository.toLowerCase(), name);
    return JSON.parse(
      (await cache.listings(key, signal, async (signal) => Buffer.from(await make(signal)))).toString(),
    );
  }

  let hasListed = false;
  async function listed(ref: string, visit: Visit): Promise<string> {
    // A redirect on the way to the first list must not leave the question without one.
    if (hasListed && apiRequests + Number(!!token && !home) >= MAX_API_REQUESTS) throw new Unaffordable();
    hasListed = true;
    const address = (token ? await homeOf(visit) : home)?.api ?? apiOf(repository);
    const reply = await askApi(visit, (context) => fetchTree(address, ref, token, context));
    return (await extract({ site: "githubTree", url: reply.url, replies: [reply] }, visit)).markdown;
  }

  return {
    crawl,
    apiRequests: () => apiRequests,
    defaultBranch: () =>
      kept(["default branch"], async (signal) =>
        JSON.stringify((await visiting(signal, homeOf)).defaultBranch),
      ),
    tree: (ref) =>
      kept<Tree>(["tree", ref], (signal) => visiting(signal, (visit) => listed(ref, visit))).catch(
        (error: unknown) => {
          if (error instanceof Unaffordable) return undefined;
          throw error;
        },
      ),
    file: (ref, path) => files.page(new URL(addressOf(repository, "blob", ref, path))),
    remembered: (name, make) => kept(name, async () => JSON.stringify(await make())),
  };
}

/** For a file that may not be there. */
export const unlessAbsent = (error: unknown): undefined => {
  if (isAbsent(error)) return undefined;
  throw error;
};

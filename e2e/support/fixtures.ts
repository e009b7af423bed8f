import { afterAll, afterEach } from "vitest";
import { backendHandlers } from "../../fixtures/handlers.js";
import { pageHandlers, samplePageHandler } from "../../fixtures/pages/handlers.js";
import { type FixtureServer, startFixtureServer } from "../../fixtures/server.js";

/** Every backend and page, for the tests of one file. What a test adds with `use` ends with that test. */
export async function useFixtures(): Promise<FixtureServer> {
  const fixtures = await startFixtureServer([...backendHandlers, ...pageHandlers, samplePageHandler]);
  afterEach(() => fixtures.reset());
  afterAll(() => fixtures.close());
  return fixtures;
}

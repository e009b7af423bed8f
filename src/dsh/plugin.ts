import { NAME } from "../config/package.js";
import type { Context } from "./harness.js";
import { offerTools } from "./offer-tools.js";
import { fetchProvider, searchProvider } from "./providers.js";
import { createRunner } from "./runner.js";
import { configOf } from "./settings.js";
import { webTools } from "./web-tools.js";

export const name: string = NAME;
export const inject: string[] = ["web", "tools"];

/** The entry point for DeepSeek Harness. Nothing is opened or started before the first call. */
export function apply(ctx: Context, config?: unknown): void {
  const runner = createRunner(configOf(ctx, config));
  ctx.effect(() => runner.close);
  ctx.web.registerSearchProvider(searchProvider(runner));
  ctx.web.registerFetchProvider(fetchProvider(runner));
  offerTools(ctx, webTools(runner));
}

import type { Agent, Context, Dispose, ToolDefinition } from "./harness.js";
import { readTool } from "./read-tool.js";

/**
 * Gives one agent our tools, and yields how to undo each step. A preset's tool hides the profile's, so it is covered
 * with one of the agent's own. Such a tool escapes a sub-agent's allow and deny lists, which is why only a tool that
 * the agent can already see is covered.
 */
function* equip(ctx: Context, agent: Agent, tools: ToolDefinition[]): Generator<Dispose> {
  const sees = (name: string): boolean => ctx.tools.get(name, agent) !== undefined;
  const visible = tools.filter(({ name }) => sees(name));
  const hidden = visible.filter((tool) => ctx.tools.get(tool.name, agent) !== tool);
  const hasPreset = ctx.get("agentPresets")?.composedPreset(agent.ctx) !== undefined;
  // A preset with no web tool, such as `minimal`, is meant to have none. So is a sub-agent whose lists hide
  // its preset's: they may have been written before there was a web_fetch to deny.
  if (hasPreset && hidden.length === 0) {
    yield agent.ctx.tools.restrict({ deny: visible.map(({ name }) => name) });
    return;
  }
  for (const tool of hidden) yield agent.ctx.tools.register(tool);
  if (sees("web_fetch") && !sees(readTool.name)) yield agent.ctx.tools.register(readTool);
}

/** Registers the tools for the profile, and keeps every agent equipped until the plugin is unloaded. */
export function offerTools(ctx: Context, tools: ToolDefinition[]): void {
  for (const tool of tools) if (!ctx.tools.get(tool.name)) ctx.tools.register(tool);

  // These live in each agent's context, so unloading the plugin would not remove them by itself.
  const undoing = new Map<Agent, Dispose[]>();

  function release(agent: Agent): void {
    for (const undo of undoing.get(agent) ?? []) undo();
    undoing.delete(agent);
  }

  function refresh(agent: Agent): void {
    release(agent);
    const steps: Dispose[] = [];
    undoing.set(agent, steps);
    try {
      for (const undo of equip(ctx, agent, tools)) steps.push(undo);
    } catch (error) {
      // Another plugin gave the agent its own tool of that name. Throwing here would stop the agent from starting.
      ctx.logger.warn(`delve-search left a tool of agent ${agent.id} as it was: ${String(error)}`);
    }
  }

  ctx.effect(() => () => {
    for (const agent of undoing.keys()) release(agent);
  });
  ctx.on("agent/created", ({ agent }) => refresh(agent));
  ctx.on("agent/disposed", ({ agent }) => release(agent));
  ctx.on("agent-preset/selected", (id) => {
    const agent = ctx.get("agents")?.get(id);
    if (agent) refresh(agent);
  });
  // Changing the plugin's config reloads it under running agents.
  for (const agent of ctx.get("agents")?.list() ?? []) refresh(agent);
}

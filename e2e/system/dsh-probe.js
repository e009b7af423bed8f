// A harness plugin that stands in for the model and the browser. It drives the harness's real services as the test
// asks, over loopback HTTP. It is copied next to the installed harness, whose packages it imports.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { applyChildComposition } from "@deepseek-ai/dsh-subagent";

export const name = "probe";
export const inject = ["tools", "agents", "web"];

function actionsOf(ctx) {
  async function create(setup) {
    const { agent } = await ctx.agents.create({
      sessionId: randomUUID(),
      meta: { cwd: process.cwd() },
      setup,
    });
    return agent.id;
  }
  return {
    createAgent: (preset) =>
      create(async (agentContext) => {
        await ctx.get("agentPresets").mount(agentContext, preset);
      }),
    createSubAgent: (parent, toolFilter) =>
      create((agentContext) => applyChildComposition(agentContext, ctx.agents.get(parent), { toolFilter })),
    selectPreset: (sessionId, agentPreset) =>
      ctx.get("apiProxy").agentPresets.select({ rpcId: randomUUID(), payload: { sessionId, agentPreset } }),
    listTools: (id) =>
      Object.fromEntries(ctx.tools.schemas(ctx.agents.get(id)).map((tool) => [tool.name, tool.description])),
    callTool: (id, tool, args) =>
      ctx.tools.execute({
        callId: randomUUID(),
        name: tool,
        arguments: args,
        agent: ctx.agents.get(id),
        signal: new AbortController().signal,
      }),
    search: (request) => ctx.web.search(request),
    fetch: (request) => ctx.web.fetch(request),
  };
}

export function apply(ctx) {
  const actions = actionsOf(ctx);
  const server = createServer(async (request, response) => {
    try {
      const [action, ...args] = await json(request);
      await ctx.get("loader").await();
      response.end(JSON.stringify({ value: await actions[action](...args) }));
    } catch (error) {
      response.end(JSON.stringify({ error: error.stack }));
    }
  });
  server.listen(0, "127.0.0.1", () => console.log(`probe at http://127.0.0.1:${server.address().port}/`));
  ctx.effect(() => () => server.close().closeAllConnections());
}

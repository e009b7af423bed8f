import { App, type McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import type { Picture, ToolResult } from "./tool-results.js";

/** Set by the build. */
declare const DELVE_VERSION: string;

/** A host needs no person to store context, so a long silence means that it never will. */
const CONTEXT_TIMEOUT_MS = 10_000;
/** A host may ask the person before it calls a tool or posts a message. */
const REQUEST_TIMEOUT_MS = 180_000;

export type Reply = "accepted" | "refused" | "unanswered";
export type ToolArguments = Record<string, unknown>;

export interface HostEvents {
  toolInput(args: ToolArguments): void;
  toolResult(result: ToolResult): void;
  toolCancelled(reason: string | undefined): void;
  context(context: McpUiHostContext): void;
}

/** All that the picker asks of its host. */
export interface Host {
  connect(events: HostEvents): Promise<void>;
  callTool(name: "search" | "delve_sources", args: ToolArguments, signal?: AbortSignal): Promise<ToolResult>;
  /** Replaces what the picker last told the model. It starts no turn. */
  updateContext(text: string, pictures: Picture[]): Promise<Reply>;
  /** Speaks as the person, and starts a turn. */
  sendMessage(text: string, pictures: Picture[]): Promise<Reply>;
  openLink(url: string): Promise<Reply>;
  /** Gives the mode that the host chose. */
  requestDisplayMode(mode: "inline" | "fullscreen"): Promise<McpUiHostContext["displayMode"]>;
}

export function createHost(): Host {
  const app = new App(
    { name: "Delve picker", version: DELVE_VERSION },
    { availableDisplayModes: ["inline", "fullscreen"] },
  );
  const timeout = REQUEST_TIMEOUT_MS;

  /** Text is sent whatever the capabilities say: MCP Inspector, for one, accepts messages without advertising them. */
  function blocks(
    way: "updateModelContext" | "message",
    text: string,
    pictures: Picture[],
  ): Array<{ type: "text"; text: string } | Picture> {
    return [{ type: "text", text }, ...(app.getHostCapabilities()?.[way]?.image ? pictures : [])];
  }

  return {
    async connect(events): Promise<void> {
      app.ontoolinput = (input) => events.toolInput(input.arguments ?? {});
      app.ontoolresult = events.toolResult;
      app.ontoolcancelled = ({ reason }) => events.toolCancelled(reason);
      app.onhostcontextchanged = events.context;
      app.onteardown = () => ({});
      await app.connect();
      events.context(app.getHostContext() ?? {});
    },
    // postMessage would carry an argument that is undefined, which is no JSON value.
    callTool: (name, args, signal) =>
      app.callServerTool({ name, arguments: JSON.parse(JSON.stringify(args)) }, { timeout, signal }),
    updateContext(text, pictures): Promise<Reply> {
      const content = blocks("updateModelContext", text, pictures);
      return replyTo(app.updateModelContext({ content }, { timeout: CONTEXT_TIMEOUT_MS }));
    },
    sendMessage: (text, pictures) =>
      replyTo(app.sendMessage({ role: "user", content: blocks("message", text, pictures) }, { timeout })),
    openLink: (url) => replyTo(app.openLink({ url }, { timeout })),
    requestDisplayMode: async (mode) => (await app.requestDisplayMode({ mode })).mode,
  };
}

/** A host refuses either with an error or with a result that has `isError`. */
async function replyTo(request: Promise<Record<string, unknown>>): Promise<Reply> {
  try {
    return (await request).isError ? "refused" : "accepted";
  } catch (error) {
    const timedOut = error instanceof Error && "code" in error && error.code === "REQUEST_TIMEOUT";
    return timedOut ? "unanswered" : "refused";
  }
}

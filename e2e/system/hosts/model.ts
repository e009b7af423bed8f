// A scripted model, in the three APIs that the hosts speak. It makes its calls one by one, and keeps what came back.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export interface ToolCall {
  name: string;
  arguments: object;
}

/** What one tool call gave the model. */
export interface Received {
  text: string;
  pictures: number;
}

const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
const USAGE = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const DIALECTS = {
  responses: {
    history: ({ input }) => input,
    reply(call, id) {
      const item = !call
        ? { type: "message", role: "assistant", id, content: [{ type: "output_text", text: "Done." }] }
        : call.name === "tool_search"
          ? { type: "tool_search_call", call_id: id, execution: "client", arguments: call.arguments }
          : { type: "function_call", call_id: id, ...call, arguments: JSON.stringify(call.arguments) };
      return [
        event({ type: "response.created", response: { id } }),
        event({ type: "response.output_item.done", item }),
        event({ type: "response.completed", response: { id, usage: USAGE } }),
      ];
    },
  },
  gemini: {
    history: ({ contents }) => contents,
    reply(call) {
      const part = call ? { functionCall: { name: call.name, args: call.arguments } } : { text: "Done." };
      return [event({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] })];
    },
  },
  chat: {
    history: ({ messages }) => messages,
    reply(call, id) {
      const chunk = (choice) =>
        event({ id, object: "chat.completion.chunk", choices: [{ index: 0, ...choice }] });
      const wanted = call && {
        index: 0,
        id,
        type: "function",
        function: { ...call, arguments: JSON.stringify(call.arguments) },
      };
      return [
        chunk({ delta: { role: "assistant", ...(call ? { tool_calls: [wanted] } : { content: "Done." }) } }),
        chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }),
        "data: [DONE]\n\n",
      ];
    },
  },
};

/** Every string in a message. A host may hand over a result as JSON, which a model reads through. */
function stringsIn(value): string[] {
  if (typeof value !== "string")
    return value instanceof Object ? Object.values(value).flatMap(stringsIn) : [];
  const start = value.search(/^[[{]["{]/m);
  try {
    return start < 0 ? [value] : [value.slice(0, start), ...stringsIn(JSON.parse(value.slice(start)))];
  } catch {
    return [value];
  }
}

function receivedIn(messages): Received {
  const pictures = JSON.stringify(messages).match(/"(?:image_url|inlineData)":(?!\{"url":"(?!data:))/g) ?? [];
  return {
    text: stringsIn(messages)
      .filter((text) => !/^(?:data:|[\w+/=]{200})/.test(text))
      .join("\n"),
    pictures: pictures.length,
  };
}

export function createModel(dialect: keyof typeof DIALECTS, calls: ToolCall[]) {
  const { history, reply } = DIALECTS[dialect];
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    // A request that lists no tools asks for a title or a summary.
    const call = body.tools?.length ? calls[requests.push(body) - 1] : undefined;
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(reply(call, `call_${requests.length}`).join(""));
  });
  /** What the next request holds that the one before did not. */
  const received = (): Received[] =>
    requests.slice(1).map((body, at) => receivedIn(history(body).slice(history(requests[at]).length)));
  return { server, received };
}

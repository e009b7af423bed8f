// A small MCP Apps host: the real AppBridge, and the picker in a sandboxed frame. It runs in the browser.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

const form = document.forms[0];
const byId = (id: string) => document.getElementById(id);
const create = (tag: string, properties: object) => Object.assign(document.createElement(tag), properties);
const plays = (quirk: string): boolean => form.elements[quirk].checked;
const theme = () => (plays("dark") ? "dark" : "light");
const textOf = (content): string => content.map((block) => block.text ?? `[${block.mimeType}]`).join("\n");

let bridge: AppBridge | undefined;

async function callTool(params, signal?: AbortSignal) {
  const response = await fetch("/call", { method: "POST", body: JSON.stringify(params), signal });
  if (!response.ok) throw new Error(await response.text());
  const result = await response.json();
  return plays("textOnly") ? { ...result, structuredContent: undefined, _meta: undefined } : result;
}

function createBridge(frame: HTMLIFrameElement): AppBridge {
  const created = new AppBridge(
    null,
    { name: "Delve demo host", version: "1.0.0" },
    {
      serverTools: {},
      openLinks: {},
      updateModelContext: { text: {}, image: {} },
      message: { text: {}, image: {} },
    },
    {
      hostContext: { theme: theme(), displayMode: "inline", availableDisplayModes: ["inline", "fullscreen"] },
    },
  );
  created.oncalltool = (params, { mcpReq }) => callTool(params, mcpReq.signal);
  created.onsizechange = ({ height }) => {
    frame.style.height = `${height}px`;
  };
  created.onrequestdisplaymode = async ({ mode }) => {
    frame.className = mode;
    return { mode };
  };
  created.onupdatemodelcontext = async ({ content }) => {
    if (plays("noContext")) throw new Error("This host takes no context.");
    // As Claude is reported to do.
    if (!plays("hidesContext")) byId("context").textContent = textOf(content);
    return {};
  };
  created.onmessage = async ({ content }) => {
    if (plays("noMessages")) return { isError: true };
    // As VS Code does, which keeps the context as an attachment.
    if (plays("erasesContext")) byId("context").replaceChildren();
    byId("messages").append(create("pre", { textContent: textOf(content) }));
    return {};
  };
  created.onopenlink = async ({ url }) => {
    const item = byId("links").appendChild(create("li", {}));
    item.append(create("a", { href: url, textContent: url, target: "_blank", rel: "noreferrer" }));
    return {};
  };
  return created;
}

/** Does what a host does when the model calls `search`. */
async function search(query: string): Promise<void> {
  await bridge?.close();
  for (const id of ["problem", "context", "messages", "links"]) byId(id).replaceChildren();
  const frame = create("iframe", { title: "Picker", sandbox: "allow-scripts" });
  byId("view").replaceChildren(frame);

  const current = createBridge(frame);
  bridge = current;
  const ready = new Promise((resolve) => current.addEventListener("initialized", resolve));
  await current.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.src = "/picker";
  await ready;
  await current.sendToolInput({ arguments: { query } });
  const result = await callTool({ name: "search", arguments: { query } });
  if (current === bridge) await current.sendToolResult(result);
}

function applyTheme(): void {
  document.documentElement.style.colorScheme = theme();
  bridge?.sendHostContextChange({ theme: theme() });
}

form.elements.dark.checked = matchMedia("(prefers-color-scheme: dark)").matches;
form.elements.dark.addEventListener("change", applyTheme);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search(form.elements.query.value).catch((error) => {
    byId("problem").textContent = `The search failed: ${error.message}`;
  });
});

// The address may set the query and tick the boxes, as in /?query=tides&noContext.
for (const [name, value] of new URLSearchParams(location.search)) {
  Object.assign(form.elements[name] ?? {}, name === "query" ? { value } : { checked: true });
}
applyTheme();
form.requestSubmit();

// Stands in for @modelcontextprotocol/ext-apps in the browser. Each request goes to the test, in stub/host.ts.
async function ask(method, params) {
  const { result, error } = await window.askHost(method, params);
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return result;
}

const textOf = (content) => content.map(({ text, mimeType }) => text ?? `[${mimeType}]`).join("\n");

export class App {
  async connect() {
    this.context = await ask("connect");
    window.app = this;
  }
  getHostContext = () => this.context;
  getHostCapabilities = () => ({ updateModelContext: { image: {} } });
  callServerTool = (params, { signal }) =>
    new Promise((resolve, reject) => {
      // The picker's mark is for the real server.
      const { id: _mark, ...args } = params.arguments;
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        ask("cancel", args);
      });
      ask(params.name, args).then(resolve, reject);
    });
  updateModelContext = ({ content }) => ask("updateModelContext", textOf(content));
  sendMessage = ({ content }) => ask("sendMessage", textOf(content));
  openLink = ({ url }) => ask("openLink", url);
  requestDisplayMode = ({ mode }) => ask("requestDisplayMode", mode);
}

export function applyDocumentTheme(theme) {
  document.documentElement.style.colorScheme = theme;
}

export function applyHostStyleVariables(variables) {
  for (const [name, value] of Object.entries(variables))
    document.documentElement.style.setProperty(name, value);
}

export function applyHostFonts(css) {
  document.head.appendChild(document.createElement("style")).textContent = css;
}

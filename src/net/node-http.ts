// From Node 22, importing node:http also loads Node's own undici, which sets the process's dispatcher for `fetch`.
// The library is a guest in that process, so it takes the module without an import.
export const { request, STATUS_CODES }: typeof import("node:http") = process.getBuiltinModule("node:http");

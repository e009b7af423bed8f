/** An `import` of node:http reads its every export, and from Node 22 on that loads a whole WebSocket client. */
export const http: typeof import("node:http") = process.getBuiltinModule("node:http");

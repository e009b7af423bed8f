// One server's entry in a client's file, in the few shapes that clients give it.

export type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** How a server is started. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface Shape {
  /** The names of its fields. With no `args`, the command is a list that holds them. */
  command: string;
  args?: string;
  env: string;
  /** What else a new entry needs. */
  more?: Table;
}

export const SERVER_NAME = "delve";

export const PLAIN: Shape = { command: "command", args: "args", env: "env" };
export const TYPED: Shape = { ...PLAIN, more: { type: "stdio" } };
export const OPENCODE: Shape = { command: "command", env: "environment", more: { type: "local" } };
export const GOOSE: Shape = {
  command: "cmd",
  args: "args",
  env: "envs",
  more: { name: SERVER_NAME, type: "stdio", enabled: true, timeout: 300 },
};

export function launchIn(entry: Table, shape: Shape): Launch {
  const [command = "", ...args] = [entry[shape.command] ?? "", (shape.args && entry[shape.args]) ?? []]
    .flat()
    .map(String);
  const env = entry[shape.env];
  const values = Object.entries(isTable(env) ? env : {}).map(([name, value]) => [name, String(value ?? "")]);
  return { command, args, env: Object.fromEntries(values) };
}

export const commandFields = ({ command, args }: Launch, shape: Shape): Table =>
  shape.args ? { [shape.command]: command, [shape.args]: args } : { [shape.command]: [command, ...args] };

export const newEntry = (launch: Launch, shape: Shape): Table => ({
  ...shape.more,
  ...commandFields(launch, shape),
  ...(Object.keys(launch.env).length > 0 && { [shape.env]: launch.env }),
});

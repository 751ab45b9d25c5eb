import type { Framework } from "../framework";
import { USER_INPUT } from "../vocabulary";

const inHub = (path: string): string =>
  `public class Notes : Hub\n{\n    public Task<string> Read(string name) => File.ReadAllTextAsync(${path});\n}`;

export const signalR: Framework = {
  name: "SignalR",
  handlers: [{ inherits: "Hub", isPublic: true, otherParameters: USER_INPUT }],
  examples: [
    {
      rule: "path-traversal",
      vulnerable: inHub('Path.Combine("notes", name)'),
      safe: inHub('Path.Combine("notes", Path.GetFileName(name))'),
    },
  ],
};

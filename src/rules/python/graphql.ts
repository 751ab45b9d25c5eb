import type { Framework } from "../framework";

export const graphql: Framework = {
  name: "Graphene, Strawberry and Ariadne",
  parameters: [{ named: "info", is: "ResolveInfo" }],
  aliases: [{ api: "ResolveInfo.context", is: "HttpRequest" }],
  handlers: [
    {
      inherits: "{graphene,graphene_django,graphene_sqlalchemy}.**",
      named: "{resolve_*,mutate,mutate_and_get_payload}",
      otherParameters: "UserInput",
    },
    { decorator: "strawberry.{field,mutation,subscription}", otherParameters: "UserInput" },
    { decorator: "ariadne.*Type.field", parameters: ["Parent"], otherParameters: "UserInput" },
  ],
  examples: [
    {
      rule: "ssrf",
      setup: "import graphene\nimport requests",
      vulnerable:
        "class Query(graphene.ObjectType):\n    def resolve_page(self, info, url):\n        return requests.get(url).text",
      safe: 'class Query(graphene.ObjectType):\n    def resolve_page(self, info, name):\n        return requests.get(f"https://wiki.example.com/{name}").text',
    },
  ],
};

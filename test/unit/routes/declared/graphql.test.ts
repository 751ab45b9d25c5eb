import { assertRoutes } from "./assertRoutes";

describe("GraphQL resolvers", () => {
  it("lists them, and calls none public, since the server may check first", () =>
    assertRoutes(
      {
        "server.js": `import { ApolloServer } from "@apollo/server";
          export const resolvers = { Query: { notes() {} }, Note: { author() {} } };`,
        "schema.py": `
import graphene
from graphql_jwt.decorators import login_required
class Query(graphene.ObjectType):
    @login_required
    def resolve_me(self, info): pass
    def helper(self): pass
class Rename(graphene.Mutation):
    def mutate(self, info): pass
`,
        "pin.rb": "class Pin < GraphQL::Schema::Mutation\n def resolve(id:)\n end\nend",
        "graph/schema.go": `package graph
import "github.com/99designs/gqlgen/graphql"
type mutationResolver struct{}
func (r *mutationResolver) Clear(ctx graphql.Context) {}`,
      },
      `POST /graphql#Query.notes unknown
       POST /graphql#Query.me authenticated
       POST /graphql#Mutation.Rename unknown
       POST /graphql#Mutation.Pin unknown
       POST /graphql#Mutation.Clear unknown`,
    ));
});

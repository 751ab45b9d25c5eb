// Where GraphQL libraries keep the functions that resolve queries and mutations.
import type { Language } from "../../languages";

export interface ResolverClass {
  /** Its group, if it has one, is the GraphQL type. Otherwise the class is one mutation. */
  className: RegExp;
  /** A base of the class. */
  api?: string;
  /** Its group, if it has one, is the field. */
  method: RegExp;
  decorator?: RegExp;
}

export interface GraphqlStyle {
  imports: RegExp;
  classes: ResolverClass[];
}

export const ROOT_TYPE = /^(Query|Mutation|Subscription)$/;

export const GRAPHQL: Partial<Record<Language, GraphqlStyle>> = {
  go: {
    imports: /^github\.com\/99designs\/gqlgen|\/(graph|graphql|gql)\b/,
    classes: [{ className: /^(query|mutation|subscription)Resolver$/, method: /^([A-Z]\w*)$/ }],
  },
  javascript: {
    imports: /^(@apollo\/server|apollo-server|graphql-yoga|mercurius|@graphql-tools\/schema)/,
    classes: [],
  },
  python: {
    imports: /^(graphene|strawberry)/,
    classes: [
      { className: /(Query)$/, api: "graphene*.**", method: /^resolve_(\w+)$/ },
      { className: /./, api: "graphene*.**.*Mutation", method: /^(?:mutate|mutate_and_get_payload|perform_mutation)$/ },
      {
        className: /(Query|Mutation|Subscription)s?$/,
        method: /^(\w+)$/,
        decorator: /^(field|mutation|subscription)$/,
      },
    ],
  },
  ruby: {
    imports: /^GraphQL\./,
    classes: [
      { className: /./, api: "GraphQL.Schema.{,RelayClassic}Mutation", method: /^resolve$/ },
      { className: /^(Query|Mutation)Type$/, method: /^([a-z]\w*)$/ },
    ],
  },
};

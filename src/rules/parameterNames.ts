import type { SinkKind } from "./vocabulary";

const ADDRESS = /^(url|uri|requestUri|location|address|redirect_to)$/;

/** What libraries call the parameter that is a sink, for callers that give it by name. */
export const SINK_PARAMETER_NAMES: Partial<Record<SinkKind, RegExp>> = {
  sql: /^(sql|query|statement|operation|cmdText|commandText|raw_query)$/,
  command: /^(command|cmd|args|fileName)$/,
  code: /^(code|source|expression|script)$/,
  template: /^(source|template|template_string)$/,
  path: /^(path|file|filename|fileName|filepath|directory|physicalPath|path_or_file)$/,
  url: new RegExp(`${ADDRESS.source}|^filename$`),
  redirect: ADDRESS,
  deserialization: /^(data|stream|serializationStream)$/,
  xpath: /^(xpath|expression)$/,
  ldap: /^(filter|filterstr|search_filter)$/,
  regex: /^pattern$/,
  header: /^header$/,
};

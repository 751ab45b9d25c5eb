// How filters ask which route a request is for. Each pattern is matched against `receiver.name`, as the code writes it.
const REQUEST = String.raw`(\w*[rR]eq(uest)?|r|event)`;

export const ROUTE_FACTS = {
  path: new RegExp(
    String.raw`\.(pathname|get(RequestURI|ServletPath))$|^(${REQUEST}|URL)\.([pP]ath|path_info|fullpath)$`,
  ),
  method: new RegExp(String.raw`^${REQUEST}\.([mM]ethod|getMethod|request_method)$`),
  action: /^(self|controller)\.action_name$|^(params|self|view)\.action$/,
  controller: /^(self|controller)\.controller_name$/,
  procedure: /\.(FullMethod|Procedure|RPCMethod)$|^grpc\.Method$/,
};

/** Each takes the key of the metadata first. */
export const READS_METADATA = /^\w*[rR]eflector\.(get|getAllAndOverride|getAllAndMerge)$|^Reflect\.getMetadata$/;

/** These only fetch what describes the route or holds the request, or name a base class. */
export const DESCRIBES_ROUTE = /^(getHandler|getClass|getType|switchToHttp|getRequest|AuthGuard)$/;

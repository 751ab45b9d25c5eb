// gRPC, its HTTP gateway and Connect, in Go.
export const GRPC = {
  imports:
    /^(google\.golang\.org\/grpc$|connectrpc\.com\/connect$|github\.com\/(bufbuild\/connect-go|grpc-ecosystem\/))/,
  /** Its groups are the service's name, and which of the libraries made it. */
  generatedBase: /(?:^|\.)Unimplemented(\w+?)(Server|Handler)$/,
  makesServer: /^(NewServer|NewServeMux)$/,
  /** Each takes interceptors: of a gRPC server, of Connect's handlers, and of the gateway. */
  ofServer: /^(Chain)?UnaryInterceptor$/,
  ofConnect: /^WithInterceptors$/,
  ofGateway: /^WithMiddlewares$/,
  /** These give the interceptors that they are given, or one that calls the function. */
  adapts: /^(ChainUnaryServer|UnaryInterceptorFunc|UnaryServerInterceptor)$/,
  /** The gateway then calls the methods itself, past the server's interceptors. */
  callsDirectly: /^Register\w+HandlerServer$/,
};

import { assertRoutes } from "./assertRoutes";

const PROTO = `syntax = "proto3";
package shop.v1;
service Notes {
  // rpc Old(Note) returns (Note);
  rpc Get(Note) returns (Note) { option (google.api.http) = { get: "/v1/{name=notes/*}" }; }
  rpc Archive(Note) returns (Note) { option (google.api.http).post = "/v1/notes/{note.id}:archive"; }
  rpc Ping(Note) returns (Note);
  rpc Unwritten(Note) returns (Note);
}`;
const OPEN = `var open = map[string]struct{}{"/shop.v1.Notes/Get": {}, "/shop.v1.Notes/Ping": {}}
func isOpen(name string) bool {
  _, ok := open[name]
  return ok
}`;

describe("gRPC and Connect routes", () => {
  it("takes paths from the .proto file, and holds each procedure against the interceptor's table", () =>
    assertRoutes(
      {
        "go.mod": "module example.com/shop",
        "notes.proto": PROTO,
        "server.go": `package shop
import (
  "context"
  "example.com/api/pb"
  "google.golang.org/grpc"
  "google.golang.org/grpc/codes"
  "google.golang.org/grpc/metadata"
  "google.golang.org/grpc/status"
)
${OPEN}
type notes struct{ pb.UnimplementedNotesServer }
func (n *notes) Get(ctx context.Context, in *pb.Note) (*pb.Note, error) { return in, nil }
func (n *notes) Archive(ctx context.Context, in *pb.Note) (*pb.Note, error) { return in, nil }
func (n *notes) Ping(ctx context.Context, in *pb.Note) (*pb.Note, error) { return in, nil }
type gate struct{}
func (g *gate) check(ctx context.Context, req any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
  md, _ := metadata.FromIncomingContext(ctx)
  if len(md.Get("authorization")) == 0 && !isOpen(info.FullMethod) {
    return nil, status.Error(codes.Unauthenticated, "sign in")
  }
  return handler(ctx, req)
}
func Serve() {
  pb.RegisterNotesServer(grpc.NewServer(grpc.ChainUnaryInterceptor((&gate{}).check)), &notes{})
}`,
      },
      `GET /v1/notes/{name} public
       POST /v1/notes/{id}:archive authenticated
       POST /shop.v1.Notes/Ping public`,
    ));

  it("lists a Connect service with no .proto file, behind its interceptor", () =>
    assertRoutes(
      {
        "go.mod": "module example.com/shop",
        "server.go": `package shop
import (
  "context"
  "strings"
  "connectrpc.com/connect"
  "example.com/api/pb"
)
type notes struct{ pb.UnimplementedNotesHandler }
func (n *notes) Ping(ctx context.Context, in *connect.Request[pb.Note]) (*connect.Response[pb.Note], error) { return nil, nil }
func (n *notes) Clear(ctx context.Context, in *connect.Request[pb.Note]) (*connect.Response[pb.Note], error) { return nil, nil }
type Gate struct{}
func (g *Gate) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
  return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
    if !strings.HasSuffix(req.Spec().Procedure, "/Ping") && req.Header().Get("Authorization") == "" {
      return nil, connect.NewError(connect.CodeUnauthenticated, nil)
    }
    return next(ctx, req)
  }
}
func Serve() { pb.NewNotesHandler(&notes{}, connect.WithInterceptors(&Gate{})) }`,
      },
      `POST /Notes/Ping public
       POST /Notes/Clear authenticated`,
    ));
});

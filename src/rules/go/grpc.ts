import type { Example, Framework } from "../framework";
import { USER_INPUT } from "../vocabulary";
import { examplesIn } from "./example";
import { EXPORTED } from "./routers";

/** `request` is how the method gets the client's message. */
function serviceExample(method: string, request: string, ...imports: string[]): Example {
  const example = examplesIn(`(s *server) ${method}`, "example.com/files/pb", "os", "path/filepath")(
    "path-traversal",
    imports,
    `${request}os.Remove(filepath.Join("files", in.GetName()))`,
    `${request}os.Remove(filepath.Join("files", filepath.Base(in.GetName())))`,
  );
  return { ...example, setup: `${example.setup}\n\ntype server struct{ pb.UnimplementedFilesServer }` };
}

export const grpc: Framework = {
  name: "gRPC",
  // A method takes a context and a request, a request and a stream, or a stream alone.
  handlers: [{ inherits: "**.Unimplemented*Server", named: EXPORTED, parameters: [USER_INPUT, USER_INPUT] }],
  sources: [{ api: "google.golang.org/grpc/metadata.{,Value}FromIncomingContext" }],
  sanitizers: [{ api: "context.Context" }],
  examples: [
    serviceExample("Delete(ctx context.Context, in *pb.File) (*pb.Done, error)", "", "context"),
    serviceExample("DeleteAndWatch(in *pb.File, stream pb.Files_DeleteAndWatchServer) error", ""),
    serviceExample("DeleteEach(stream pb.Files_DeleteEachServer) error", "in, _ := stream.Recv()\n"),
  ],
};

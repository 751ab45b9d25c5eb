// The library's cursor copies its state into WebAssembly and back for every question, which takes longer than the
// answers do. While nothing else uses the parser, that state can stay where it is.
import type { Tree } from "@vscode/tree-sitter-wasm";

type Question =
  | "current_node_type_id"
  | "current_field_id"
  | "start_index"
  | "end_index"
  | "goto_first_child"
  | "goto_next_sibling"
  | "goto_parent"
  | "delete";

/** What `Parser.init` adds to the options that it is given. */
export type WasmExports = Record<`_ts_tree_cursor_${Question}_wasm`, (tree: number) => number>;

/** Starts at the root. Until `delete`, no other function of the library may be called. */
export class TreeCursor {
  private readonly address: number;

  constructor(
    private readonly wasm: WasmExports,
    tree: Tree,
  ) {
    tree.walk();
    this.address = (tree as unknown as [number])[0];
  }

  get nodeTypeId(): number {
    return this.wasm._ts_tree_cursor_current_node_type_id_wasm(this.address);
  }

  get currentFieldId(): number {
    return this.wasm._ts_tree_cursor_current_field_id_wasm(this.address);
  }

  get startIndex(): number {
    return this.wasm._ts_tree_cursor_start_index_wasm(this.address);
  }

  get endIndex(): number {
    return this.wasm._ts_tree_cursor_end_index_wasm(this.address);
  }

  gotoFirstChild(): boolean {
    return this.wasm._ts_tree_cursor_goto_first_child_wasm(this.address) === 1;
  }

  gotoNextSibling(): boolean {
    return this.wasm._ts_tree_cursor_goto_next_sibling_wasm(this.address) === 1;
  }

  gotoParent(): void {
    this.wasm._ts_tree_cursor_goto_parent_wasm(this.address);
  }

  delete(): void {
    this.wasm._ts_tree_cursor_delete_wasm(this.address);
  }
}

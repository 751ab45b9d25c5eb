/** A node of a parsed file, copied out of the parser: cheap to read, and nothing to free. */
export class SyntaxNode {
  /** The named children, without comments. */
  readonly children: SyntaxNode[] = [];
  /** The keywords and operators directly under this node, without brackets and separators. */
  tokens: readonly string[] = NO_TOKENS;

  constructor(
    readonly type: string,
    /** The name by which the grammar knows this node within its parent. */
    readonly role: string | undefined,
    readonly start: number,
    readonly end: number,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  field(role: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.role === role) return child;
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  childOfType(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }

  childrenOfType(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }
}

const NO_TOKENS: readonly string[] = [];

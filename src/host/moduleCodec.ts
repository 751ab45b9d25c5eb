// A lowered module as bytes, for other threads and for the index. Most of a module lies in the bodies of functions,
// and most of those are never run after an edit, so each is decoded when it is first read.
//
// The bytes are a length, that much JSON with the module's `Tables`, and then its values. Each value starts with one
// number, which holds a `Tag` in its lowest two bits. A function's body has its length in front.
import { LimitError } from "../core/tooMuch";
import type { Constant, Module } from "../languages/ir";

/** As with JSON, fields that are `undefined` are left out. */
export function encodeModule(module: Module): Uint8Array {
  const writer = new Writer();
  writer.write(module);
  return writer.finish();
}

/** The module reads from `bytes` as long as it lives, so they must not change. */
export function decodeModule<Decoded extends Module>(bytes: Uint8Array): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const valuesAt = LENGTH_BYTES + buffer.readUInt32LE(0);
  const tables = JSON.parse(buffer.toString("utf8", LENGTH_BYTES, valuesAt)) as Tables;
  return new Reader(buffer, tables, valuesAt).read() as Decoded;
}

interface Tables {
  constants: Constant[];
  /** The names of the fields of each sort of record, in order. */
  shapes: string[][];
}

/** The rest of the number is the integer itself, a place in `constants`, the list's length, or a place in `shapes`. */
const enum Tag {
  Integer,
  Constant,
  List,
  Record,
}

const LENGTH_BYTES = 4;
const MAX_NUMBER_BYTES = 5;
const MAX_INTEGER = 2 ** 28;
const MAX_SHAPES = 2 ** 12;
/** Lowering may use one node in many places, and each use is written out. */
const MAX_BYTES = 64 * 2 ** 20;

const BODY_FIELD = "body";
/** Of all the records that have a body, only a function has this too. */
const FUNCTION_FIELD = "locals";

/** A tree of the field names that were met, which finds a record's shape without making a key for it. */
interface ShapeNode {
  fields: string[];
  /** The last of them. */
  field: string;
  longer: Map<string, ShapeNode>;
  /** The longer shape that was needed last, and is likely to be next. */
  latest: ShapeNode | undefined;
  /** The number of the last writer that met it, and its place in that one's `shapes`. */
  writer: number;
  place: number;
}

const NO_FIELDS = shapeWith([]);
let writerCount = 0;

function shapeWith(fields: string[]): ShapeNode {
  return { fields, field: fields.at(-1) ?? "", longer: new Map(), latest: undefined, writer: 0, place: 0 };
}

function longerShape({ fields, longer }: ShapeNode, field: string): ShapeNode {
  let shape = longer.get(field);
  if (!shape) longer.set(field, (shape = shapeWith([...fields, field])));
  return shape;
}

/** What is being written. It is shared, so that it has to grow only once. */
let scratch = Buffer.allocUnsafeSlow(2 ** 16);

class Writer {
  private length = 0;
  private readonly constants = new Map<unknown, number>();
  private readonly shapes: string[][] = [];
  private readonly number = ++writerCount;

  write(value: unknown): void {
    if (typeof value === "number" && value >>> 0 === value && value < MAX_INTEGER) this.start(Tag.Integer, value);
    else if (typeof value !== "object" || value === null) this.start(Tag.Constant, this.placeOfConstant(value));
    else if (Array.isArray(value)) this.writeList(value);
    else this.writeRecord(value as Record<string, unknown>);
  }

  finish(): Uint8Array {
    const tables = JSON.stringify({ constants: [...this.constants.keys()], shapes: this.shapes });
    const valuesAt = LENGTH_BYTES + Buffer.byteLength(tables);
    // Not from Node's pool, all of which would pass between threads.
    const bytes = Buffer.allocUnsafeSlow(valuesAt + this.length);
    bytes.writeUInt32LE(valuesAt - LENGTH_BYTES);
    bytes.write(tables, LENGTH_BYTES);
    scratch.copy(bytes, valuesAt, 0, this.length);
    return new Uint8Array(bytes.buffer);
  }

  private writeList(items: unknown[]): void {
    this.start(Tag.List, items.length);
    for (const item of items) this.write(item);
  }

  /** The shape is known only after the last field, so its number gets two bytes, whatever it needs. */
  private writeRecord(record: Record<string, unknown>): void {
    const from = this.reserve(2);
    let shape = NO_FIELDS;
    for (const field in record) {
      const value = record[field];
      if (value === undefined) continue;
      shape = shape.latest?.field === field ? shape.latest : (shape.latest = longerShape(shape, field));
      if (field === BODY_FIELD && record[FUNCTION_FIELD] !== undefined) this.writeWithLength(value);
      else this.write(value);
    }
    if (shape.writer !== this.number) {
      shape.writer = this.number;
      shape.place = this.shapes.push(shape.fields) - 1;
    }
    const { place } = shape;
    if (place >= MAX_SHAPES) throw new LimitError();
    scratch[from] = (place << 2) | Tag.Record | 0x80;
    scratch[from + 1] = place >> 5;
  }

  private writeWithLength(value: unknown): void {
    const from = this.reserve(LENGTH_BYTES);
    this.write(value);
    scratch.writeUInt32LE(this.length - from - LENGTH_BYTES, from);
  }

  private placeOfConstant(constant: unknown): number {
    let place = this.constants.get(constant);
    if (place === undefined) this.constants.set(constant, (place = this.constants.size));
    return place;
  }

  private reserve(count: number): number {
    if (this.length + count > scratch.length) growScratch();
    return (this.length += count) - count;
  }

  /** Seven bits to a byte, lowest first. The eighth says that more follow. */
  private start(tag: Tag, rest: number): void {
    if (this.length + MAX_NUMBER_BYTES > scratch.length) growScratch();
    let number = (rest << 2) | tag;
    for (; number > 0x7f; number >>>= 7) scratch[this.length++] = number | 0x80;
    scratch[this.length++] = number;
  }
}

function growScratch(): void {
  if (scratch.length >= MAX_BYTES) throw new LimitError();
  scratch = Buffer.concat([scratch], 2 * scratch.length);
}

class Reader {
  constructor(
    private readonly bytes: Buffer,
    private readonly tables: Tables,
    private position: number,
  ) {}

  read(): unknown {
    let number = 0;
    for (let shift = 0, byte = 0x80; byte > 0x7f; shift += 7) {
      byte = this.bytes[this.position++] as number;
      number |= (byte & 0x7f) << shift;
    }
    const rest = number >>> 2;
    switch ((number & 3) as Tag) {
      case Tag.Integer:
        return rest;
      case Tag.Constant:
        return this.tables.constants[rest];
      case Tag.List:
        return this.readList(rest);
      case Tag.Record:
        return this.readRecord(this.tables.shapes[rest] as string[]);
    }
  }

  private readList(length: number): unknown[] {
    const items = new Array<unknown>(length);
    for (let index = 0; index < length; index++) items[index] = this.read();
    return items;
  }

  private readRecord(fields: string[]): object {
    const record: Record<string, unknown> = {};
    for (const field of fields) {
      if (field === BODY_FIELD && fields.includes(FUNCTION_FIELD)) this.deferBody(record);
      else record[field] = this.read();
    }
    return record;
  }

  private deferBody(definition: object): void {
    const from = this.position + LENGTH_BYTES;
    this.position = from + this.bytes.readUInt32LE(this.position);
    Object.defineProperty(definition, DEFERRED, {
      value: { bytes: this.bytes, tables: this.tables, from, body: undefined } satisfies DeferredBody,
    });
    Object.defineProperty(definition, BODY_FIELD, LAZY_BODY);
  }
}

interface DeferredBody {
  bytes: Buffer;
  tables: Tables;
  from: number;
  body: unknown;
}

const DEFERRED = Symbol("deferred body");

/** One getter for all functions, since one for each would give each its own hidden class. */
const LAZY_BODY = {
  enumerable: true,
  get(this: { [DEFERRED]: DeferredBody }): unknown {
    const deferred = this[DEFERRED];
    return (deferred.body ??= new Reader(deferred.bytes, deferred.tables, deferred.from).read());
  },
};

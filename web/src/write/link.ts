// A whole program in a link. What follows `#write/` is a version, a full stop, and the program as JSON,
// compressed with zlib and written in base64url.

import { encode, fromBase64, toBase64 } from "../files";
import { isProgram, type Program } from "../storage/drafts";
import { checkLength, MOST_TEXT } from "../tools";

const VERSION = "1";
/** In bytes, once it is unpacked. A short link could otherwise fill the memory. */
const MOST_JSON = 4 * MOST_TEXT;
const TOO_BIG = new Error("The program in this link is too big: the editor takes 1 MiB of text.");
/** Every browser opens an address of this many characters. */
const LONGEST_LINK = 1_000_000;

async function transformed(bytes: Uint8Array, stream: CompressionStream): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_JSON) {
        throw TOO_BIG;
      }
      controller.enqueue(chunk);
    },
  });
  const output = new Blob([bytes.slice()]).stream().pipeThrough(stream).pipeThrough(limit);
  const all = await new Response(output).arrayBuffer().catch((problem: unknown) => {
    throw size > MOST_JSON ? TOO_BIG : problem;
  });
  return new Uint8Array(all);
}

export async function linkTo({ name, machine, text, tests, goldens }: Program): Promise<string> {
  const json = encode(JSON.stringify({ name, machine, text, tests, goldens }));
  const packed = toBase64(await transformed(json, new CompressionStream("deflate")));
  const code = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > LONGEST_LINK) {
    throw new Error("The program is too big for a link. Download it instead.");
  }
  return new URL(`#write/${VERSION}.${code}`, location.href).href;
}

/** `argument` is what follows `#write/`. */
export async function programIn(argument: string): Promise<Program> {
  // A mail program may have wrapped the link, or taken the punctuation after it for a part of it.
  const [, version, code = ""] = /^(\d+)\.([\w-]*)/.exec(argument.replace(/%(20|0A|0D)/gi, "")) ?? [];
  if (version !== undefined && version !== VERSION) {
    throw new Error(
      "This link was made by a later zxtower. Close every tab of this site, and open the link again.",
    );
  }
  let program: unknown;
  try {
    const packed = fromBase64(code.replaceAll("-", "+").replaceAll("_", "/"));
    program = JSON.parse(
      new TextDecoder().decode(await transformed(packed, new DecompressionStream("deflate"))),
    );
  } catch (problem) {
    if (problem === TOO_BIG) {
      throw TOO_BIG;
    }
  }
  if (!isProgram(program)) {
    throw new Error("This link is damaged or cut short, and has no program in it. Ask for it again, whole.");
  }
  const { name, machine, text, tests, goldens } = program;
  [text, tests].forEach((part) => checkLength("The program in this link", part));
  return { name, machine, text, tests, goldens };
}

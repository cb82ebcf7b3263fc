// Finds, reads and parses source files. Nothing else is read, and nothing is run.
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import type { ParserOptions } from '@babel/parser';
import type * as ast from '@babel/types';
import type { ResolveFunction } from 'enhanced-resolve';
import { quote } from '../../core/errors.js';
import { refuse, within } from './limits.js';

const EXTENSIONS = ['.js', '.ts', '.mjs', '.mts', '.cjs', '.cts'];
const RESOLUTION = {
  extensions: EXTENSIONS,
  extensionAlias: { '.js': ['.js', '.ts'], '.mjs': ['.mjs', '.mts'], '.cjs': ['.cjs', '.cts'] },
  mainFields: ['module', 'main'],
};

/** The test for whether a file is run as a script. The statement that it guards is left out. */
const IS_SCRIPT = /^import\.meta\.main$|^(?=.*import\.meta\.(url|filename))(?=.*process\.argv)[^!]*$/s;

export interface SourceFile {
  /** As messages show it. */
  readonly name: string;
  readonly text: string;
  readonly program: ast.Program;
  readonly isTypeScript: boolean;
  /** The files that it has imported, by the names that it gave. */
  readonly imports: Map<string, SourceFile>;
}

// Only a function to be derived needs the parser, and only one with imports needs the resolver.
const load = createRequire(import.meta.url);

export class SourceFiles {
  readonly main: SourceFile;
  private readonly byPath = new Map<string, SourceFile>();
  private characters = 0;
  private resolvers: ResolveFunction[] | undefined;

  /** Without a file name, the source can import nothing. */
  constructor(
    source: string,
    private readonly file: string | undefined,
  ) {
    this.main = this.add(file ?? 'function', source);
  }

  /** Looks for a file as bundlers do, since libraries are written for them: extensions may be left out. */
  import(specifier: string, importer: SourceFile): SourceFile {
    if (this.file === undefined) refuse(`cannot import ${quote(specifier)} without the option "file"`);
    const known = importer.imports.get(specifier) ?? this.read(this.locate(specifier, importer));
    importer.imports.set(specifier, known);
    return known;
  }

  /** Those of all files so far. */
  get paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** The file that a node was parsed from. */
  of({ loc }: ast.Node): SourceFile | undefined {
    return this.byPath.get(resolve(loc?.filename ?? ''));
  }

  private locate(specifier: string, importer: SourceFile): string {
    const { create } = load('enhanced-resolve') as typeof import('enhanced-resolve');
    // A package's modules are nearer to its source than its CommonJS build is.
    this.resolvers ??= [['import', 'module'], ['require']].map((conditionNames) =>
      create.sync({ ...RESOLUTION, conditionNames }),
    );
    let path: string | false | undefined;
    for (const resolver of this.resolvers) {
      try {
        path ??= resolver(dirname(resolve(importer.name)), specifier);
      } catch {}
    }
    if (path === undefined) refuse(`cannot find the source of ${quote(specifier)}`);
    const isSource = path && EXTENSIONS.some((extension) => String(path).endsWith(extension));
    return isSource ? (path as string) : refuse(`${quote(specifier)} is not JavaScript or TypeScript`);
  }

  private read(path: string): SourceFile {
    const known = this.byPath.get(path);
    if (known) return known;
    const name = relative('', path);
    try {
      within(this.characters + statSync(path).size, 'characters', 'characters');
      return this.add(name, new TextDecoder().decode(readFileSync(path)));
    } catch (error) {
      if (error instanceof Error && 'errno' in error) refuse(`cannot read ${quote(name)}`);
      throw error;
    }
  }

  private add(name: string, text: string): SourceFile {
    this.characters += text.length;
    within(this.characters, 'characters', 'characters');
    const { program, isTypeScript } = parse(name, text);
    const demo = program.body.find(
      (node) =>
        node.type === 'IfStatement' &&
        !node.alternate &&
        IS_SCRIPT.test(text.slice(node.test.start as number, node.test.end as number)),
    );
    program.body = program.body.filter((node) => node !== demo);
    const kept = demo ? `${text.slice(0, demo.start as number)};${text.slice(demo.end as number)}` : text;
    const file = { name, text: kept, program, isTypeScript, imports: new Map() };
    this.byPath.set(resolve(name), file);
    return file;
  }
}

/** `a < b > (c)` means different things in the two languages, so a text is TypeScript only if it must be. */
function parse(
  name: string,
  text: string,
  isTypeScript = /\.[cm]?ts$/i.test(name),
): Pick<SourceFile, 'program' | 'isTypeScript'> {
  const options: ParserOptions = { sourceType: 'unambiguous', sourceFilename: name, attachComment: false };
  try {
    const parser = load('@babel/parser') as typeof import('@babel/parser');
    return {
      program: parser.parse(text, { ...options, plugins: isTypeScript ? ['typescript'] : [] }).program,
      isTypeScript,
    };
  } catch (error) {
    if (!(error instanceof SyntaxError && 'loc' in error)) throw error;
    if (!isTypeScript) return parse(name, text, true);
    const message = error.message.replace(/\.? \(\d+:\d+\)$/, '').replace(/\s+/g, ' ');
    return refuse(message, { loc: { start: error.loc, filename: name } } as ast.Node);
  }
}

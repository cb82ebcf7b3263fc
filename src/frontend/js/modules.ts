// Links and unrolls the top level of files, with `import` and `export` or with `require` and `module.exports`.
import type * as ast from '@babel/types';
import { quote } from '../../core/errors.js';
import { constantKey } from './evaluator.js';
import type { SourceFile, SourceFiles } from './files.js';
import type { Interpreter } from './interpreter.js';
import { globalScope } from './library/index.js';
import { Refusal } from './limits.js';
import { defineHidden, getMember, ownKeys, setOwn } from './members.js';
import { Scope } from './scope.js';
import { declaredBy, isStrict } from './syntax.js';
import { Accessor, type Cell, HeapObject, Unavailable, type Value } from './values.js';

/** The variable that holds a default export without a name. */
export const NAMELESS = '*default*';

export class Modules {
  /** The `module` of each file that has begun to load. */
  private readonly loaded = new Map<SourceFile, HeapObject | Unavailable>();
  private readonly globals: Scope;

  constructor(
    private readonly interpreter: Interpreter,
    private readonly files: SourceFiles,
  ) {
    this.globals = globalScope(interpreter.state);
  }

  /** What `require` gives for a file. */
  exportsOf(file: SourceFile): Value {
    const module = this.loaded.get(file) ?? this.load(file);
    return module instanceof Unavailable ? module : getMember(this.interpreter.state, module, 'exports');
  }

  /** An export. As bundlers have it, the default export of a CommonJS file is all that it exports. */
  member(exports: Value, name: string): Value {
    const { state } = this.interpreter;
    if (exports instanceof Unavailable) return exports;
    const isModule = exports instanceof HeapObject && getMember(state, exports, '__esModule') === true;
    return name === 'default' && !isModule ? exports : getMember(state, exports, name);
  }

  private load(file: SourceFile): HeapObject {
    const { interpreter, globals } = this;
    const { state } = interpreter;
    const { body, sourceType } = file.program;
    const [module, exports] = [state.object(), state.object()];
    setOwn(state, module, 'exports', exports);
    this.loaded.set(file, module);

    const isSloppy = sourceType === 'script' && !isStrict(file.program);
    const outer = new Scope(state, globals, undefined, [], isSloppy ? globals : undefined);
    const require = state.callable(([specifier]) => this.import(constantKey(specifier), file));
    for (const [name, value] of Object.entries({
      module,
      exports,
      require,
      this: sourceType === 'module' ? undefined : exports,
    }))
      outer.declare(name, value);
    const scope = new Scope(state, outer);
    const statements = body.flatMap(withoutLinks);
    interpreter.hoist(statements, scope, true);

    // An export is the variable itself. Those of this file are there before its imports load, which may lead back here.
    const links = body.flatMap(localExports);
    const publish = () => {
      for (const [name, local] of links) {
        const cell = scope.variables.get(local);
        if (cell) exports.cells.set(name, cell);
      }
    };
    if (body.some(({ type }) => type.startsWith('Export'))) defineHidden(state, exports, '__esModule', true);
    publish();
    for (const node of body) this.link(node, file, scope, exports);
    publish();
    interpreter.block(statements, scope);
    return module;
  }

  private link(node: ast.Statement, file: SourceFile, scope: Scope, exports: HeapObject): void {
    const { state } = this.interpreter;
    const reference = node.type === 'TSImportEqualsDeclaration' ? node.moduleReference : undefined;
    state.place = node;
    if (node.type === 'TSImportEqualsDeclaration' && reference?.type === 'TSExternalModuleReference')
      scope.declare(node.id.name, this.import(reference.expression.value, file));
    if (!('source' in node && node.source) || isTypeOnly(node)) return;
    const imported = this.import(node.source.value, file);
    const specifiers = 'specifiers' in node ? node.specifiers : undefined;
    if (imported instanceof Unavailable && !specifiers?.length) throw imported.refusal;
    const cellOf = (name: string): Cell => {
      const own = imported instanceof HeapObject && imported.cells.has('__esModule') && this.isLinked(imported, name);
      const value = own
        ? undefined
        : (this.member(imported, name) ??
          state.unavailable(`${quote(node.source?.value)} does not export ${quote(name)}`));
      return own || state.cell(value, undefined, true);
    };
    const isOwn = (name: string) => name === 'default' || exports.cells.has(name);
    if (!specifiers)
      for (const name of ownKeys(state, imported)) if (!isOwn(name)) exports.cells.set(name, cellOf(name));
    for (const specifier of specifiers ?? []) {
      if (isTypeOnly(specifier)) continue;
      const name =
        specifier.type === 'ImportSpecifier'
          ? nameOf(specifier.imported)
          : specifier.type === 'ExportSpecifier'
            ? specifier.local.name
            : 'default';
      const cell = specifier.type.includes('Namespace') ? state.cell(this.namespace(imported)) : cellOf(name);
      if ('exported' in specifier) exports.cells.set(nameOf(specifier.exported), cell);
      else scope.variables.set(specifier.local.name, cell);
    }
  }

  /** The variable behind an export, unless a getter stands for it. */
  private isLinked(exports: HeapObject, name: string): Cell | undefined {
    const cell = exports.cells.get(name);
    return cell?.value instanceof Accessor ? undefined : cell;
  }

  private namespace(exports: Value): Value {
    const { state } = this.interpreter;
    if (!(exports instanceof HeapObject) || exports.cells.has('__esModule')) return exports;
    const namespace = state.object();
    for (const name of [...ownKeys(state, exports), 'default'])
      setOwn(state, namespace, name, this.member(exports, name));
    return namespace;
  }

  /** A file that cannot be loaded is refused only if the function uses what it exports. */
  private import(specifier: string, importer: SourceFile): Value {
    const { state } = this.interpreter;
    const restore = state.checkpoint();
    try {
      return this.exportsOf(this.files.import(specifier, importer));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const [file, failure] = [importer.imports.get(specifier), new Unavailable(restore(error))];
      if (file) this.loaded.set(file, failure);
      return failure;
    }
  }
}

export const nameOf = (node: ast.Identifier | ast.StringLiteral) =>
  node.type === 'Identifier' ? node.name : node.value;

const isTypeOnly = (node: ast.Node) =>
  ('importKind' in node && node.importKind === 'type') || ('exportKind' in node && node.exportKind === 'type');

/** What is left of a statement to run, once its imports and exports are linked. */
export function withoutLinks(node: ast.Statement): ast.Node[] {
  const { loc } = node;
  const id: ast.Identifier = { type: 'Identifier', name: NAMELESS, loc };
  if (node.type === 'ExportNamedDeclaration') return node.declaration ? [node.declaration] : [];
  if (node.type === 'TSExportAssignment') {
    const left = {
      type: 'MemberExpression',
      object: { ...id, name: 'module' },
      property: { ...id, name: 'exports' },
      loc,
    };
    return [
      {
        type: 'ExpressionStatement',
        expression: { type: 'AssignmentExpression', operator: '=', left, right: node.expression, loc },
        loc,
      } as ast.Node,
    ];
  }
  if (node.type !== 'ExportDefaultDeclaration') return /^(TS)?(Import|ExportAll)/.test(node.type) ? [] : [node];
  const { declaration } = node;
  if (declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration')
    return [{ ...declaration, id: declaration.id ?? id }];
  if (/^TS(Declare|Interface)/.test(declaration.type)) return [];
  const declarations = [{ type: 'VariableDeclarator', id, init: declaration as ast.Expression } as const];
  return [{ type: 'VariableDeclaration', kind: 'const', declarations, loc }];
}

/** Each name that a statement exports from its own file, with the variable. */
function localExports(node: ast.Statement): [string, string][] {
  if (node.type === 'ExportDefaultDeclaration') return withoutLinks(node).map((own) => ['default', declaredBy(own)[0]]);
  if (node.type !== 'ExportNamedDeclaration' || node.source) return [];
  return [
    ...declaredBy(node.declaration).map((name): [string, string] => [name, name]),
    ...node.specifiers.flatMap((part): [string, string][] =>
      part.type === 'ExportSpecifier' ? [[nameOf(part.exported), part.local.name]] : [],
    ),
  ];
}

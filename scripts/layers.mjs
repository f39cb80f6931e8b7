// The order of the code's layers, and the ESLint rule that holds every import to it, type imports included.
import { dirname, join, relative, sep } from 'node:path'

const SRC = join(import.meta.dirname, '../src')

/**
 * By folder, what it holds from the top down. Each line may use those below it, and names on one line may not use each
 * other. `*` stands for every name that is not listed.
 */
const ORDER = {
  '': ['main preload renderer', 'shared', 'core'],
  core: [
    'index',
    'use-cases',
    'library',
    'fixes install setup revisions',
    'findings',
    'skills templates activity',
    'changes',
    'projects',
    'preview',
    'agents',
    'agent-kit',
    'disk',
    'formats',
    'text',
    'base',
  ],
  'core/agents': ['installed names near-names path-variables select', 'registry', '*'],
  main: ['index', 'cli', 'desktop web', 'engine', 'features', 'writer', 'history', 'platform'],
  'main/features': ['*', 'reviews', 'projects', 'context', 'jobs', 'revisions transcripts'],
  renderer: ['main', 'app', 'screens', 'parts', 'state', 'ui'],
  'renderer/screens': ['*'],
  'renderer/parts': [
    'findings history preview',
    'library new-file projects',
    'activity',
    'agents changes code pickers skills',
  ],
}

/** Why one module may not import another, if it may not. Paths are from `src`, with no ending. */
export function objectionTo(from, to, isTypeOnly) {
  const [importer, imported] = [from.split('/'), to.split('/')]
  if (from.startsWith('renderer/ui/') && imported[0] !== 'renderer') return '`ui` knows nothing of Foreword.'
  if (imported[0] === 'core' && importer[0] !== 'core') {
    if (to !== 'core' && to !== 'core/index') return 'Outside core, import from its index.'
    if (importer[0] !== 'main' && !isTypeOnly) return 'Only main runs core: take only its types.'
  }
  const depth = importer.findIndex((name, index) => name !== imported[index])
  const lines = ORDER[importer.slice(0, depth).join('/')]?.map((line) => line.split(' '))
  if (depth < 0 || !lines) return undefined
  const lineOf = (name) =>
    [name, '*'].map((each) => lines.findIndex((line) => line.includes(each))).find((at) => at >= 0)
  const [upper, lower] = [importer[depth], imported[depth] ?? 'index']
  const unlisted = [upper, lower].find((name) => lineOf(name) === undefined)
  if (unlisted) return `Give \`${unlisted}\` a place among the layers in scripts/layers.mjs.`
  return lineOf(upper) < lineOf(lower) ? undefined : `\`${upper}\` may not use \`${lower}\`, which is not below it.`
}

const nameOf = (file) =>
  relative(SRC, file)
    .replaceAll(sep, '/')
    .replace(/\.\w+$|\?.*/, '')

export const layers = {
  create(context) {
    function check(node) {
      const source = node.source?.value ?? node.argument?.literal?.value
      if (!source?.startsWith('.')) return
      const target = nameOf(join(dirname(context.filename), source))
      const isTypeOnly = node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type'
      const message = !target.startsWith('..') && objectionTo(nameOf(context.filename), target, isTypeOnly)
      if (message) context.report({ node, message })
    }
    return { 'ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression, TSImportType': check }
  },
}

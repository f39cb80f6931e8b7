import { join } from 'node:path'
import { Linter } from 'eslint'
import ts from 'typescript-eslint'
import { expect, test } from 'vitest'
import { layers } from './layers.mjs'

const ROOT = join(import.meta.dirname, '..')
const config = {
  files: ['**/*.{ts,tsx}'],
  languageOptions: { parser: ts.parser },
  plugins: { foreword: { rules: { layers } } },
  rules: { 'foreword/layers': 'error' },
}

const messagesFor = (file, code) =>
  new Linter({ cwd: ROOT }).verify(code, config, join(ROOT, 'src', file)).map(({ message }) => message)

test.each([
  ['a lower layer', 'core/findings/a.ts', "import { b } from '../text/b'"],
  ['its own folder', 'core/text/a.ts', "import { b } from './deep/b'"],
  ['an agent, from the registry', 'core/agents/registry.ts', "import { b } from './codex'"],
  ['core, from main', 'main/cli/a.ts', "import { b } from '../../core'"],
  ['core’s index by name', 'main/cli/a.ts', "import { b } from '../../core/index.ts'"],
  ['a type of core, from the page', 'renderer/state/a.tsx', "import type { B } from '../../core'"],
  ['a type of core that is passed on', 'shared/a.ts', "export type { B } from '../core'"],
  ['a type of core in place', 'shared/a.ts', "type A = import('../core').B"],
  ['a lower layer, with a query', 'main/index.ts', "import b from './engine?modulePath'"],
  ['a package', 'core/text/a.ts', "import { b } from 'yaml'"],
  ['a file outside src', 'main/cli/a.ts', "import { version } from '../../../package.json'"],
  ['nothing', 'core/text/a.ts', 'export const a = 1'],
])('a module may import %s', (_, file, code) => expect(messagesFor(file, code)).toEqual([]))

test.each([
  "import { b } from '../findings/b'",
  "import '../findings/b'",
  "import type { B } from '../findings/b'",
  "import { type B } from '../findings/b'",
  "export { b } from '../findings/b'",
  "export type { B } from '../findings/b'",
  "export * from '../findings/b'",
  "await import('../findings/b')",
  "type A = import('../findings/b').B",
  "import { b } from './../text/../findings/b'",
])('%s may not reach a higher layer', (code) => {
  expect(messagesFor('core/text/a.ts', code)).toEqual(['`text` may not use `findings`, which is not below it.'])
})

test.each([
  ['a folder on its line', 'main/web/a.ts', "import { b } from '../desktop/b'", '`web` may not use `desktop`'],
  ['another agent', 'core/agents/pi/a.ts', "import { b } from '../codex/b'", '`pi` may not use `codex`'],
  ['the registry, from an agent', 'core/agents/pi/a.ts', "import { b } from '../registry'", 'may not use `registry`'],
  ['core’s index, from inside', 'core/text/a.ts', "import { b } from '..'", '`text` may not use `index`'],
  ['main, from core', 'core/text/a.ts', "import type { B } from '../../main/b'", '`core` may not use `main`'],
  ['main, from the page', 'renderer/state/a.tsx', "import type { B } from '../../main/b'", 'may not use `main`'],
  ['a part of core', 'main/cli/a.ts', "import { b } from '../../core/text/b'", 'import from its index'],
  ['a type from a part of core', 'shared/a.ts', "import type { B } from '../core/text/b'", 'import from its index'],
  ['core’s code, from the page', 'renderer/state/a.tsx', "import { b } from '../../core'", 'take only its types'],
  ['a type of core, from `ui`', 'renderer/ui/a.tsx', "import type { B } from '../../core'", 'knows nothing'],
  // Under `verbatimModuleSyntax` this one still loads the module.
  ['core, by a type in braces', 'shared/a.ts', "import { type B } from '../core'", 'take only its types'],
  ['a folder that has no layer', 'core/findings/a.ts', "import { b } from '../novel/b'", 'Give `novel` a place'],
  ['from a folder that has no layer', 'core/novel/a.ts', "import { b } from '../text/b'", 'Give `novel` a place'],
])('a module may not import %s', (_, file, code, reason) => {
  expect(messagesFor(file, code)).toEqual([expect.stringContaining(reason)])
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { agents } from '../agents/registry'
import { previewOf, repository } from './preview.test-helper'

const piece = fc
  .constantFrom(
    ...[
      '# Title\n',
      'words ',
      '\n',
      '\n\n\n',
      '\r\n',
      ' \t',
      '\uFEFF',
      '\u200b',
      '\u0085',
      'é',
      '😀',
      '&shy;',
      '<b> & "q"',
    ],
    ...[
      '<!-- note -->',
      '<!--',
      '-->',
      '[//]: # (note)\n',
      '```\n',
      '- ',
      '> ',
      '---\nkey: value\n---\n',
      ' @docs/more.md ',
      ' @AGENTS.md\n',
    ],
  )
  .map((text) => Buffer.from(text))
const badBytes = fc.constantFrom(Buffer.from([0xff]), Buffer.from([0xe8, 0xa6]))
const bulk = fc.constantFrom('a line of filler\n', '語😀').map((text) => Buffer.from(text.repeat(4500)))
const contents = fc
  .array(
    fc.oneof({ weight: 40, arbitrary: piece }, { weight: 1, arbitrary: badBytes }, { weight: 1, arbitrary: bulk }),
    { maxLength: 14 },
  )
  .map((parts) => Buffer.concat(parts))

const names = [...new Set(agents.flatMap(({ names }) => names.files))]
const paths = [
  ...['/home/shop', '/home/shop/web', '/home/shop/web/src'].flatMap((folder) =>
    [...names, 'docs/more.md'].map((name) => `${folder}/${name}`),
  ),
  ...['/home/.agents/AGENTS.md', '/home/.nimlet/APPEND_SYSTEM.md', '/home/.config/raunen/AGENTS.md'],
]

test.each(agents.map((agent) => [agent.id, agent]))(
  '%s: verbatim segments equal their source ranges, and no text goes unaccounted',
  (_, agent) => {
    let verbatim = 0
    const own = agent.names.files[0]
    fc.assert(
      fc.property(
        contents,
        contents,
        fc.dictionary(fc.constantFrom(...paths), contents, { minKeys: 8, maxKeys: 16 }),
        (root, near, files) => {
          // previewOf checks the segments against the tree.
          const tree = {
            ...repository('/home/shop'),
            [`/home/shop/${own}`]: root,
            [`/home/shop/web/${own}`]: near,
            ...files,
          }
          const { segments } = previewOf(agent, tree, { cwd: '/home/shop/web', read: '/home/shop/web/src/a.ts' })
          verbatim += Object.values(segments)
            .flat()
            .filter(({ kind }) => kind === 'verbatim').length
        },
      ),
      { seed: 20261225, numRuns: 80 },
    )
    if (agent.facts.evidence !== 'docs') expect(verbatim).toBeGreaterThan(80)
  },
)

import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { agents } from './registry'

const PAGE = new URL('../../../docs/supported-agents.md', import.meta.url)
const EXAMPLE = new URL('nimlet/index.ts', import.meta.url)
const EVIDENCE = { program: 'recorded from the program', source: 'recorded from its source', docs: 'from its docs' }

function row({ id, name, names, facts }) {
  const files = [...names.files, ...(names.rules ?? []).map(({ folder }) => `${folder}/`)]
  return [
    `${name} (\`${id}\`)`,
    `${EVIDENCE[facts.evidence]}, ${facts.version}`,
    files.map((file) => `\`${file}\``).join(', '),
    facts.walk,
    facts.limits,
    facts.changes,
    facts.onRead,
    facts.takesEffect,
  ]
}

// `npx vitest run docs --update` rewrites them.
test('the table and the example in docs/supported-agents.md are made from the agents’ own code', async () => {
  const head = ['Agent', 'Known how', 'Files', 'Folders', 'Limits', 'Changes to text', 'On read', 'Edits take effect']
  const table = [head, head.map(() => '---'), ...agents.map(row)]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`)
    .join('')
  const page = readFileSync(PAGE, 'utf8')
    .replace(/(?<=<!-- prettier-ignore -->\n)(\|.*\n)*/, () => table)
    .replace(/(?<=<!-- example -->\n\n```ts\n)[^]*?(?=^```)/m, () => readFileSync(EXAMPLE, 'utf8'))
  await expect(page).toMatchFileSnapshot('../../../docs/supported-agents.md')
})

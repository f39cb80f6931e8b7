import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { agents } from './registry'

const PAGE = new URL('../../../docs/supported-agents.md', import.meta.url)
const GUIDE = new URL('../../../docs/adding-an-agent.md', import.meta.url)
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
test('the table in docs/supported-agents.md is made from the agents’ own code', async () => {
  const head = ['Agent', 'Known how', 'Files', 'Folders', 'Limits', 'Changes to text', 'On read', 'Edits take effect']
  const table = [head, head.map(() => '---'), ...agents.map(row)]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`)
    .join('')
  const page = readFileSync(PAGE, 'utf8').replace(/(?<=<!-- prettier-ignore -->\n)(\|.*\n)*/, () => table)
  await expect(page).toMatchFileSnapshot('../../../docs/supported-agents.md')
})

test('the example in docs/adding-an-agent.md is an agent’s real code', async () => {
  const example = /(?<=<!-- example -->\n\n```ts\n)[^]*?(?=^```)/m
  const page = readFileSync(GUIDE, 'utf8')
  expect(page).toMatch(example)
  await expect(page.replace(example, () => readFileSync(EXAMPLE, 'utf8'))).toMatchFileSnapshot(
    '../../../docs/adding-an-agent.md',
  )
})

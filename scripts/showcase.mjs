// A made-up home folder for the README's pictures: the shop, and some projects with the usual troubles.
import { SHOP, shopFiles } from '../e2e/shop.mjs'

const rules = (topic, count) =>
  Array.from({ length: count }, (_, at) => `- Change part ${at + 1} of the ${topic} only with its tests.\n`).join('')
const page = (topic, sections) =>
  `# ${topic}\n\n${Array.from({ length: sections }, (_, at) => `## Area ${at + 1}\n\n${rules(`${topic} ${at}`, 12)}\n`).join('')}`
const shared = (topic, sections) => ({
  'AGENTS.md': page(topic, sections),
  'CLAUDE.md': '@AGENTS.md\n',
  'GEMINI.md': '@AGENTS.md\n',
})

const PROJECTS = {
  billing: { ...shared('billing', 30), 'ledger/AGENTS.md': page('ledger', 22) },
  'design-system': shared('design system', 6),
  'docs-site': { 'CLAUDE.md': page('site', 3) },
  infra: { ...shared('infra', 9), 'CLAUDE.local.md': '- Use the staging account.\n' },
  mobile: { 'AGENTS.md': page('app', 5), 'CLAUDE.md': `${page('app', 5)}- Test on a real phone.\n` },
  search: shared('search', 4),
  warehouse: { 'AGENTS.md': `${page('warehouse', 7)}See [the schema](docs/schema.md).\n` },
}

const files = Object.entries(PROJECTS).flatMap(([name, own]) => [
  [`home/code/${name}`, { git: true }],
  ...Object.entries(own).map(([file, text]) => [`home/code/${name}/${file}`, text]),
])

export const SHOWCASE = {
  projects: ['shop', ...Object.keys(PROJECTS)],
  files: {
    ...shopFiles,
    ...Object.fromEntries(files),
    [`${SHOP}/.claude/rules/styles.md`]: '---\npaths: ["**/*.css"]\n---\nUse no fixed colours.\n',
    'home/.claude/CLAUDE.md': '@~/.agents/AGENTS.md\n',
    'home/.codex/AGENTS.md': { link: '../.agents/AGENTS.md' },
  },
}

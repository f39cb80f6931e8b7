// A made-up home folder for the pictures and examples in the docs: a shop whose guidance has outgrown Codex's limit,
// and some smaller projects with the usual troubles.

const SHOP = `# Shop

An online shop: the storefront is in \`web\`, and the
API and its workers are in \`api\`.

## Commands

- Install with \`pnpm install\`.
- Run \`pnpm test\` before you commit.
- \`pnpm dev\` starts everything on port 3000.

## Ground rules

- Never edit \`db/generated\`. Change the schema.
- Money is a whole number of cents, not a float.
- Times are stored in UTC.
- Ask before you add a dependency.
`

const API = `# API

Routes check their input and call a service. Only a service may use the database.
`

const REFUNDS = `## Refunds

- A refund may not exceed the amount paid.
- Refund to the card that paid, not to a new one.
- Over 500 euros, a second person has to approve.
`

// Each is filled in with an area's name, to make guidance of a realistic size.
const RULES = [
  'The code for % lives in `src/#`, with its tests beside it. Other modules import only its index.',
  'Run `pnpm test #` after any change to %. It takes under a minute and needs no network.',
  'Check input for % at the edge, with the schema in `#/schema.ts`, and trust it after that.',
  'A job that works on % may run twice, so give it a key and make the second run harmless.',
  'Log the ids of %, and leave out names, addresses and anything that a customer typed.',
  'Put new behaviour for % behind a flag, and remove the flag within two releases.',
  'Build test data for % with `#/factory.ts`. Copies of real records do not belong in the repository.',
  'Errors from % carry a stable code. Clients match on the code, so the wording is free to change.',
  'Lists of % are paged with a cursor, 50 at a time. Offsets skip rows when the data changes.',
  'A migration for % has to work with the previous release, because both run during a deploy.',
  'Reads of % are cached for a minute. Clear the cache in the same function that writes.',
  'When you rename a field of %, keep the old name for one release and mark it as deprecated.',
  'Calls from % to other services time out after five seconds, and are tried three times.',
  'Text that customers see in % comes from the message files, so that it can be translated.',
  'Pass a clock to the code for %. Tests that read the real time fail around midnight.',
  'The alerts for % are in `ops/#.yml`. Update them when you add or rename a metric.',
  'Write events about % in the same transaction as the change, and let the relay publish them.',
  'Check who may see % in the service. A check in the route alone misses the workers.',
  'Keep a pull request on % to one purpose, and say in it how you tested the change.',
]

function section(area, count) {
  const start = [...area].reduce((sum, letter) => sum + letter.charCodeAt(0), 0)
  const rules = Array.from({ length: count }, (_, at) => RULES[(start + at * 7) % RULES.length])
  const lines = rules.map((rule) => `- ${rule.replaceAll('%', area).replaceAll('#', area.replaceAll(' ', '-'))}\n`)
  return `## ${area[0].toUpperCase()}${area.slice(1)}\n\n${lines.join('')}`
}

const sections = (areas, count = 14) => areas.split(', ').map((area) => section(area, count))
const page = (title, areas) => [`# ${title}\n`, ...sections(areas)].join('\n')
const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\n\nFollow the steps.\n`
const shared = (text) => ({ 'AGENTS.md': text, 'CLAUDE.md': { link: 'AGENTS.md' } })

const PROJECTS = {
  shop: {
    'AGENTS.md': [
      SHOP,
      ...sections('accounts, products, prices, carts, orders, emails, reviews, reports, images'),
    ].join('\n'),
    'api/AGENTS.md': [
      API,
      ...sections('sessions, addresses, stock levels, coupons, gift cards, taxes, shipments, invoices'),
      ...sections('subscriptions, wish lists, suppliers, exports, imports, rate limits, payments'),
      REFUNDS,
      ...sections('disputes, payouts, webhooks, audit logs, backups'),
    ].join('\n'),
    'web/AGENTS.md': page('Storefront', 'product pages, checkout forms, banners'),
    '.github/copilot-instructions.md': 'In a review, point out missing tests first.\n',
    '.agents/skills/release/SKILL.md': skill('release', 'Tag a release and write its notes.'),
    '.claude/skills/migrate/SKILL.md': skill('migrate', 'Write and test a database migration.'),
  },
  billing: shared(page('Billing', 'plans, invoices, credit notes, reminders, tax rates, ledgers')),
  blog: { 'CLAUDE.md': page('Blog', 'posts, comments') },
  helpdesk: shared(page('Helpdesk', 'tickets, replies, attachments, ratings')),
  mobile: {
    'AGENTS.md': page('Mobile app', 'screens, notifications, offline edits'),
    'CLAUDE.md': `${page('Mobile app', 'screens, notifications, offline edits')}- Test on a real phone.\n`,
  },
  search: shared(page('Search', 'queries, synonyms, rankings')),
  warehouse: shared(
    `${page('Warehouse', 'shelves, pick lists, parcels, returns')}\nSee [the schema](docs/schema.md).\n`,
  ),
}

const files = Object.entries(PROJECTS).flatMap(([name, own]) => [
  [`home/code/${name}`, { git: true }],
  ...Object.entries(own).map(([file, entry]) => [`home/code/${name}/${file}`, entry]),
])

export const SHOWCASE = {
  agents: ['claude-code', 'codex', 'copilot-cli'],
  files: {
    ...Object.fromEntries(files),
    'home/.agents/AGENTS.md': 'Be brief. Prefer small diffs.\n',
    'home/.agents/skills/review/SKILL.md': skill('review', 'Review a diff for mistakes before it is committed.'),
    'home/.claude/CLAUDE.md': { link: '../.agents/AGENTS.md' },
    'home/.codex/AGENTS.md': { link: '../.agents/AGENTS.md' },
    'home/.copilot/copilot-instructions.md': { link: '../.agents/AGENTS.md' },
  },
}

// Generated projects for the benchmarks.
import { existsSync, linkSync, mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

export const PACKAGES = 10
export const RECORDED_AGENTS = 'shelley,nimlet,luxe,raunen,claude-code,codex,gemini-cli,opencode,copilot-cli,pi'
export const ALL_AGENTS = `${RECORDED_AGENTS},cursor,copilot-vscode,cline,antigravity`

/** For a sandbox's files. Left to itself, the app would start from only four. */
export const ALL_CHOSEN = { 'data/settings.json': JSON.stringify({ format: 1, agents: ALL_AGENTS.split(',') }) }

const rules = (about, lines) =>
  `# ${about}\n\n${Array.from({ length: lines }, (_, line) => `- Rule ${line} of ${about}: keep changes small, and run the tests.\n`).join('')}`
const skill = (name) => `---\nname: ${name}\ndescription: Use this to ${name} the project.\n---\nFollow the steps.\n`

/** A repository of 1,000 files in about 110 folders, 10 of them guidance or skills. */
export function writeProject(top, name) {
  const files = {
    '.git/HEAD': 'ref: refs/heads/main\n',
    'AGENTS.md': rules(name, 60),
    'CLAUDE.md': '@AGENTS.md\n',
    'GEMINI.md': '@AGENTS.md\n',
    '.claude/rules/tests.md': `---\npaths: "**/*.test.ts"\n---\n${rules(`${name}'s tests`, 5)}`,
    '.claude/skills/review/SKILL.md': skill('review'),
    '.agents/skills/release/SKILL.md': skill('release'),
    'source.ts': 'export {}\n',
  }
  for (let index = 0; index < 4; index++) files[`packages/p${index}/AGENTS.md`] = rules(`${name}'s part ${index}`, 15)
  for (const folder of ['objects', 'refs']) mkdirSync(join(top, '.git', folder), { recursive: true })
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(top, file)), { recursive: true })
    writeFileSync(join(top, file), text)
  }
  // Hard links, so that a million files need not take a million inodes.
  for (let index = 0; index < 990; index++) {
    const folder = join(top, 'packages', `p${index % PACKAGES}`, `m${Math.floor(index / 100)}`)
    if (index % 100 < PACKAGES) mkdirSync(folder, { recursive: true })
    linkSync(join(top, 'source.ts'), join(folder, `file-${index}.ts`))
  }
}

/** Makes sure that a sandbox has this many registered projects, and returns the environment to run Foreword in. */
export function registerProjects(sandbox, count) {
  const projects = Array.from({ length: count }, (_, index) => ({ path: sandbox.path(`home/code/project-${index}`) }))
  for (const { path } of projects) if (!existsSync(path)) writeProject(path, basename(path))
  sandbox.write({ 'data/projects.json': JSON.stringify({ format: 1, projects }) })
  return { ...sandbox.env, FOREWORD_DATA_DIR: sandbox.path('data') }
}

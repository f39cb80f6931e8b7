// Generated repositories that are large in one way each, as trees for `Sandbox.write`.
const repositoryAt = (top) => ({
  [`${top}/.git/HEAD`]: 'ref: refs/heads/main\n',
  [`${top}/.git/objects/.keep`]: '',
  [`${top}/.git/refs/.keep`]: '',
})

const lines = (about) =>
  Array.from({ length: 15 }, (_, line) => `- Rule ${line} of ${about}: keep changes small.\n`).join('')

/** Scoped rules for each agent that has them, among 5,000 source files. Every fifth rule matches no file. */
export function withScopedRules(top, count) {
  const tree = {
    ...repositoryAt(top),
    [`${top}/AGENTS.md`]: lines('the project'),
    [`${top}/CLAUDE.md`]: '@AGENTS.md\n',
  }
  for (let index = 0; index < 5000; index++) tree[`${top}/src/part-${index % 500}/file-${index}.ts`] = ''
  for (let index = 0; index < count; index++) {
    const glob = `src/part-${index}/**/*.${index % 5 === 0 ? 'py' : 'ts'}`
    const rule = (header) => `---\n${header}\n---\n${lines(`part ${index} under ${header}`)}`
    tree[`${top}/.claude/rules/${index}.md`] = rule(`paths: "${glob}"`)
    tree[`${top}/.github/instructions/${index}.instructions.md`] = rule(`applyTo: "${glob}"`)
    tree[`${top}/.cursor/rules/${index}.mdc`] = rule(`globs: ${glob}`)
  }
  return tree
}

/** An `AGENTS.md` at the top and in each folder. */
export function withGuidanceFolders(top, count) {
  const tree = { ...repositoryAt(top), [`${top}/AGENTS.md`]: lines('the project') }
  for (let index = 0; index < count; index++)
    tree[`${top}/packages/group-${index % 50}/part-${index}/AGENTS.md`] = lines(`part ${index}`)
  return tree
}

import type { Run } from '../../agent-kit/run'
import { namedOnly } from '../../agent-kit/verdicts'
import { slashRelative } from '../../disk/paths'
import { code } from '../../text/words'
import { foldersIn, rootOf } from './places'
import { EXTRA_FOLDERS, type Rule } from './rules'

const FOLDERS_HEAD = `Here is a list of nested AGENTS.md files that contain additional agent instructions.
These files provide context-specific instructions for different parts of the codebase.
Please make sure to follow the rules specified in these files when working with the relevant areas.
If you have not already read the file, use the \`view\` tool to acquire it.
Make sure to acquire the instructions before making any changes to the code in those areas.
| Directory | File Path | Description |
| --------- | --------- | ----------- |`

const RULES_HEAD = `Here is a list of instruction files that contain rules for modifying or creating new code.
These files are important for ensuring that the code is modified or created correctly.
Please make sure to follow the rules specified in these files when working with the codebase.
If you have not already read the file, use the \`view\` tool to acquire it.
Make sure to acquire the instructions before making any changes to the code.
| Pattern | File Path | Description |
| ------- | --------- | ----------- |`

const cell = (text: string): string => text.replace(/[\\|]/g, '\\$&').replaceAll('\n', ' ')

/** The tables that have any rows: of the extra folders' `AGENTS.md`, and of the rules that wait for a match. */
export function tables(run: Run, scoped: readonly Rule[]): string[] {
  const ruleRows = scoped.map(
    ({ patterns, label, description }) => `| ${cell(patterns.join(', '))} | '${label}' | ${cell(description)} |`,
  )
  return [
    [FOLDERS_HEAD, ...folderRows(run)],
    [RULES_HEAD, ...ruleRows],
  ].flatMap((lines) => (lines.length > 1 ? lines.join('\n') : []))
}

function folderRows(run: Run): string[] {
  return foldersIn(run, EXTRA_FOLDERS).flatMap((folder) => {
    const at = run.path.join(folder, 'AGENTS.md')
    const shown = slashRelative(run.path, rootOf(run), folder)
    if (shown === '' || !run.files.isFile(at)) return []
    run.skip(at, namedOnly(`${code(EXTRA_FOLDERS)} names its folder, so the model gets its path but not its text.`))
    return `| ${shown}/ | '${shown}/AGENTS.md' | Agent instructions for ${shown}/**/* |`
  })
}

import type { Agent, SettingEdit, SettingScope } from '../agent-kit/agent'
import type { Audit } from './audit'
import { whyNoMoveMends } from './sections/movable'
import { whyNotInlined } from './meant-imports'
import type { Finding, FixKind } from './types'

export type Unfixed = Omit<Finding, 'fixes'>

const LIMIT_STEP = 32 * 1024
const INLINE = 'Inline the file'

/** By id and cause, the words for the fix that changes files. */
const FILE_FIXES: Record<string, string> = {
  'nothing-arrives name': 'Share with all agents',
  'nothing-arrives letter-case': 'Correct the name',
  'never-arrives name': 'Add a bridge file',
  'never-arrives letter-case': 'Correct the name',
  'misplaced move': 'Move it to where it is read',
  'cut ': 'Move sections to files of their own',
  'hidden-by empty': 'Delete the empty file',
  'broken-link as-text': 'Mend the link',
  'broken-import prose': 'Put it in backticks',
  'broken-import unexpanded': INLINE,
  'broken-import bare-space': INLINE,
  'broken-import elsewhere': INLINE,
  'broken-import space': 'Escape the space',
  'broken-import pointer': 'Add the import',
  'broken-import mark': 'Remove the byte-order mark',
  'no-effect key': 'Correct the key',
  'no-effect yaml': 'Quote the YAML',
  'encoding ': 'Convert to UTF-8',
  'hidden-text invisible': 'Remove the characters',
  'local-file-tracked ': 'Add to .gitignore',
  'skill-rejected yaml': 'Quote the YAML',
  'skill-rejected mark': 'Remove the byte-order mark',
}

export const scopeOf = (kind: FixKind): SettingScope => (kind === 'project-setting' ? 'project' : 'personal')

/** One line in the settings of each of the finding's agents that has a setting for it. */
export function settingEdits(audit: Audit, { id, cause, path, agents }: Unfixed, scope: SettingScope): SettingEdit[] {
  const { top } = audit
  const isByName =
    (id === 'nothing-arrives' || id === 'never-arrives') &&
    cause === 'name' &&
    audit.index.folders.includes(top.path.dirname(path))
  const isOff = (id === 'nothing-arrives' || id === 'never-arrives') && cause === 'setting'
  if (id !== 'cut' && !isByName && !isOff) return []
  return audit.visitors
    .filter(({ agent }) => agents.includes(agent.id))
    .flatMap((visitor) => {
      const { agent, run } = visitor.viewIn(top.cwd)
      if (id === 'cut') return agent.remedies?.raiseLimit?.(run, roomyLimit(audit, agent), scope) ?? []
      if (isOff) return agent.remedies?.switchOn?.(run, path, scope) ?? []
      return agent.remedies?.readName?.(run, top.path.basename(path), scope) ?? []
    })
}

/** The next round figure above what the agent needs in its fullest folder. */
function roomyLimit({ visits }: Audit, agent: Agent): number {
  const needed = visits
    .flatMap((visit) => (visit.agent === agent ? visit.limits : []))
    .reduce((most, { used }) => Math.max(most, used), 0)
  return (Math.floor(needed / LIMIT_STEP) + 1) * LIMIT_STEP
}

/** For a cut that no move of sections would mend: why not, and what would. */
function whyNotByMoving(audit: Audit, finding: Unfixed): string | undefined {
  const why = finding.id === 'cut' ? whyNoMoveMends(audit, finding) : undefined
  if (!why) return undefined
  const hasSetting =
    !audit.isPersonal &&
    (['project', 'personal'] as const).some((scope) => settingEdits(audit, finding, scope).length > 0)
  const remedy = hasSetting
    ? 'The only fixes are to raise the limit or shorten the text.'
    : 'The only fix is to shorten the text.'
  return `Foreword cannot suggest sections to move. ${why} ${remedy}`
}

/** Why the usual fix of a finding is not on offer. */
export function whyNoFix(audit: Audit, finding: Unfixed): string | undefined {
  const { id, cause, path, other = '' } = finding
  return FILE_FIXES[`${id} ${cause}`] === INLINE ? whyNotInlined(audit, path, other) : whyNotByMoving(audit, finding)
}

export function offersFor(audit: Audit, finding: Unfixed): Finding['fixes'] {
  // Memory is the user's own, so no fix of a project may touch it.
  if (finding.id === 'misplaced' && finding.cause === 'memory' && finding.other)
    return [{ means: 'personal-setting', label: 'Move the memory to this project' }]
  const label = FILE_FIXES[`${finding.id} ${finding.cause}`]
  const has = (scope: SettingScope): boolean => !audit.isPersonal && settingEdits(audit, finding, scope).length > 0
  const byFiles: Finding['fixes'] =
    label && !audit.isPluginFile(finding.path) && !whyNoFix(audit, finding) ? [{ means: 'files', label }] : []
  const bySettings: Finding['fixes'] = [
    ...(has('project')
      ? [{ means: 'project-setting', label: 'Change the agent’s setting for everyone, in this repository' } as const]
      : []),
    ...(has('personal')
      ? [{ means: 'personal-setting', label: 'Change the agent’s setting for me, in every project' } as const]
      : []),
  ]
  // Raising a limit leaves the text where it is, and so goes first.
  return finding.id === 'cut' ? [...bySettings, ...byFiles] : [...byFiles, ...bySettings]
}

/** What to try when a fix is asked for. A conversion may work with a named encoding, and otherwise says why it cannot. */
export function meansFor({ id, fixes }: Finding): FixKind[] {
  return id === 'encoding' ? ['files'] : fixes.map(({ means }) => means)
}

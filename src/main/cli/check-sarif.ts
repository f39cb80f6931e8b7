// Findings as SARIF 2.1.0, which GitHub code scanning and many editors read.
import { createHash } from 'node:crypto'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { version } from '../../../package.json'
import { FINDING_IDS, groupBy, isWithin, slashRelative, type Finding, type FindingId } from '../../core'
import { machine } from './context'

type Row = Finding & { project: string }

const MEANINGS: Record<FindingId, string> = {
  'nothing-arrives': 'A project has guidance, and an agent gets none of it.',
  cut: 'A size limit cuts or drops guidance.',
  encoding: 'An agent garbles or drops a file because of its encoding.',
  secret: 'A credential is sent to a model.',
  'broken-link': 'A link leads nowhere, or was checked out as a text file.',
  unreadable: 'A file or a folder cannot be read.',
  'over-budget': 'An agent starts with more tokens than the project’s budget allows.',
  misplaced: 'A file is meant for an agent, which does not read it there.',
  'never-arrives': 'An agent never gets a file, whichever folder it starts in.',
  'no-effect': 'A key or a variable does not do what it seems to.',
  'hidden-by': 'One file hides another from an agent.',
  'sent-twice': 'The same text arrives twice.',
  drift: 'Copies of the same guidance have come to differ.',
  'broken-import': 'An import adds nothing, or ordinary text is mistaken for one.',
  'hidden-text': 'Text that a reader does not see reaches a model.',
  'stale-reference': 'Guidance names a file or a script that does not exist.',
  'local-file-tracked': 'Git does not ignore a file that is meant for one machine.',
  'skill-rejected': 'An agent drops a skill.',
  'skill-shadowed': 'An agent takes a different skill of the same name.',
  'skills-over-budget': 'The list of skills is too long for an agent.',
  'sub-agent-rejected': 'An agent drops a sub-agent.',
  'plugin-not-loaded': 'A plugin is turned on and does not load.',
  'settings-ignored': 'An agent ignores a settings file.',
}

export function sarifOf(findings: readonly Row[]): object {
  const byId = groupBy(findings, ({ id }) => id)
  const ids = [...byId.keys()]
  const seen = new Map<string, number>()
  const results = findings.map((finding) => {
    const { id, severity, line, message, advice, agents, cause, text } = finding
    const artifactLocation = locationOf(finding)
    // Without the line or any figure, which move, and without a secret's own fingerprint, which could be guessed from.
    const key = JSON.stringify([id, artifactLocation.uri, cause, text, id === 'over-budget' && agents])
    seen.set(key, (seen.get(key) ?? 0) + 1)
    return {
      ruleId: id,
      ruleIndex: ids.indexOf(id),
      level: severity,
      message: { text: literal(`${message} ${advice}`) },
      locations: [{ physicalLocation: { artifactLocation, region: { startLine: line } } }],
      partialFingerprints: {
        'finding/v1': `${createHash('sha256').update(key).digest('hex').slice(0, 32)}:${seen.get(key)}`,
      },
      properties: { agents },
    }
  })
  const rules = ids.map((id) => ({
    id,
    shortDescription: { text: MEANINGS[id] },
    fullDescription: { text: MEANINGS[id] },
    help: {
      text: `${MEANINGS[id]} \`foreword why FILE\` says what each agent makes of a file. To allow it, add "${id}" to "ignore" in .foreword.json.`,
    },
    defaultConfiguration: { level: FINDING_IDS[id] },
  }))
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Foreword', semanticVersion: version, rules } }, results }],
  }
}

/** From the top of the repository, whichever folder of it the command runs in. With several, from the folder above. */
function locationOf({ path: at, project }: Row): { uri: string; uriBaseId?: string } {
  const here = process.cwd()
  const root = isWithin(path, here, project) && isWithin(path, here, at) ? here : project
  if (!isWithin(path, root, at) || isPersonal(project)) return { uri: pathToFileURL(at).href }
  const uri = slashRelative(path, root, at).split('/').map(encodeURIComponent).join('/')
  return { uri: uri || '.', uriBaseId: '%SRCROOT%' }
}

const isPersonal = (project: string): boolean => project === machine.home

/** In a message, brackets make a link and braces a placeholder. */
function literal(text: string): string {
  return text.replace(/\\*[[\]]/g, (run) => run.replace(/./g, '\\$&')).replace(/[{}]/g, '$&$&')
}

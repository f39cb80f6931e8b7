// Why a file that an `@path` names does not arrive.
import type { Verdict } from '../agent-kit/types'
import { notRead } from '../agent-kit/verdicts'
import { code } from '../text/words'
import type { AgentView } from './agent-view'
import { escapedImport } from './escaped-import'
import type { MeantImport } from './mentions'

export const spotOf = ({ place }: AgentView, { importer, line }: MeantImport): string =>
  code(`${place.show(importer)}:${line}`)

/** The agent gets the importer. */
export function whyUnimported(view: AgentView, mention: MeantImport): Verdict {
  const { agent, run, place } = view
  const { importer, line, text, hasBareSpace } = mention
  const what = `${code(text)} in ${spotOf(view, mention)}`
  const inline = `ut its text in ${run.show(importer)}.`
  if (!agent.remedies?.importLine)
    return notRead(
      'import not expanded',
      `${agent.name} does not expand ${what}, so only those words arrive. P${inline}`,
    )

  if (hasBareSpace) {
    const escaped = escapedImport(agent, mention)
    const remedy = escaped
      ? `Write ${code(escaped)}; quotes do not work.`
      : `Take the space out of its path, or p${inline}`
    return notRead('space in the import', `For ${agent.name}, the path of ${what} ends at the space. ${remedy}`)
  }
  const tried = view
    .sources()
    .find(
      (source) =>
        source.mention?.line === line &&
        place.files.realPath(source.importedBy ?? importer) === importer &&
        source.mention.text.includes(text),
    )
  if (!tried) return notRead('not taken for an import', `${agent.name} does not take ${what} for an import. P${inline}`)
  const isLinked =
    tried.importedBy !== importer && tried.path === place.path.join(tried.importedBy ?? '', '..', text.slice(1))
  const start = isLinked
    ? `, because it starts from the folder of the link ${run.show(tried.importedBy ?? importer)}`
    : ''
  const remedy = tried.fate === 'missing' && isLinked ? `Copy the file there, or p${inline}` : `P${inline}`
  return notRead(
    'import leads elsewhere',
    `For ${agent.name}, ${what} leads to ${run.show(tried.path)}${start}. ${tried.reason} ${remedy}`,
  )
}

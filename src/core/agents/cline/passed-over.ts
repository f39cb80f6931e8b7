import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { listed, notRead } from '../../agent-kit/verdicts'
import { isWithin, slashRelative } from '../../disk/paths'
import { code } from '../../text/words'
import { ENDINGS, inClineFolder, rulePlaces, workflowPlaces } from './places'
import { skills } from './skills'

const OF_OLD_ENGINE = /(^|\/)(\.cursorrules|\.windsurfrules|\.cursor\/rules\/.*\.mdc)$/
const OWN_RULE = /(^|\/)(AGENTS\.md|\.clinerules|(\.clinerules|\.cline\/rules)\/[^/]+)$/
const WORKFLOW = /[\\/]\.cline(rules)?[\\/]workflows[\\/]/

export function passesOver(run: Run, at: string): Verdict | undefined {
  const entry = run.place.canonical(at)
  const isThis = ({ path }: { path: string }): boolean => run.place.canonical(path) === entry
  const holds = (place: string): boolean => isWithin(run.path, run.files.realPath(place) ?? place, entry)
  const workflows = workflowPlaces(run).find(holds)
  const workflow = workflows && skills(run).prompts?.find(isThis)
  if (workflow) {
    const reason = `It is a workflow. Its text is sent only when a message starts with ${code(`/${workflow.name}`)}.`
    return listed(reason, 'workflow, on demand')
  }
  if (!workflows && isWithin(run.path, run.place.project, entry) && WORKFLOW.test(entry)) {
    return notRead('not at the top', `Cline takes a project’s workflows only from ${run.show(run.place.project)}.`)
  }
  const place = workflows ?? rulePlaces(run).find(holds)
  return place ? inPlace(run, place, entry) : (moved(run, at) ?? inProject(run, entry))
}

function inPlace(run: Run, place: string, at: string): Verdict | undefined {
  if (!run.files.isFolder(place)) return undefined
  if (run.path.dirname(at) !== run.files.realPath(place)) {
    return notRead('in a subfolder', `Cline takes only the files directly in ${run.show(place)}.`)
  }
  if (ENDINGS.test(at)) return undefined
  return notRead('wrong ending', `In ${run.show(place)}, Cline takes only \`.md\`, \`.markdown\` and \`.txt\` files.`)
}

function moved(run: Run, at: string): Verdict | undefined {
  const name = ['rules', 'workflows'].find((each) => isWithin(run.path, run.inHome('.cline', each), at))
  if (!name || !run.env.CLINE_DIR) return undefined
  return notRead('moved by CLINE_DIR', `\`CLINE_DIR\` moves that folder to ${run.show(inClineFolder(run, name))}.`)
}

function inProject(run: Run, at: string): Verdict | undefined {
  if (!isWithin(run.path, run.place.project, at)) return undefined
  const relative = slashRelative(run.path, run.place.project, at)
  if (OF_OLD_ENGINE.test(relative)) {
    return notRead('name not read', 'Cline’s CLI does not read it. Only the extension’s old engine reads such files.')
  }
  const manifest = run.path.join(run.path.dirname(at), 'managed.json')
  if (/^\.cline\/[^/]+\/rules\.md$/.test(slashRelative(run.path, run.realCwd, at))) {
    const reason = `Cline reads it only if ${run.show(manifest)} holds a JSON object, and its folder is not a link.`
    return notRead('not a managed folder', reason)
  }
  const folder = relative.replace(OWN_RULE, '')
  const isElsewhere = folder !== relative && run.path.join(run.place.project, folder) !== run.realCwd
  if (!isElsewhere || /(^|\/)\./.test(folder)) return undefined
  return notRead(
    'not in the working folder',
    'Cline takes rules only from the folder where it starts, and from none above or below.',
  )
}

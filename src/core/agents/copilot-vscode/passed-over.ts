import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { listed, notRead } from '../../agent-kit/verdicts'
import { isWithin, slashRelative } from '../../disk/paths'
import { code } from '../../text/words'
import { LINKS, targetsOf } from './links'
import { NESTED } from './main-files'
import { foldersOf, isClaudeRule, kindByName, PARENTS, PROMPTS, RULES, rootsOf, rootsWithParents } from './places'
import { isOn, whyOff } from './settings'
import { promptsOf } from './skills'
import { MAX_DEPTH } from './walk'

const IN_A_ROOT =
  /[\\/](agents\.md|claude\.local\.md|(\.claude[\\/])?claude\.md|\.github[\\/](copilot-instructions\.md|instructions[\\/].*\.instructions\.md)|\.claude[\\/]rules[\\/].*\.md)$/i

export function passesOver(run: Run, at: string): Verdict | undefined {
  return asPrompt(run, at) ?? inRuleFolder(run, at) ?? outsideRoots(run, at) ?? onlyLinked(run, at)
}

function asPrompt(run: Run, at: string): Verdict | undefined {
  const prompt = promptsOf(run).find(({ path }) => path === at)
  if (prompt) return listed(`It is a prompt, which adds nothing until you type ${code(`/${prompt.name}`)}.`, 'prompt')
  const folder = foldersOf(run, PROMPTS).find(({ path, written }) => written && path === run.path.dirname(at))
  if (!folder || folder.glob) return undefined
  return folder.off
    ? notRead('folder turned off', folder.off, 'switched-off')
    : notRead('wrong ending', `In ${run.show(folder.path)}, VS Code takes only names that end in \`.prompt.md\`.`)
}

function inRuleFolder(run: Run, at: string): Verdict | undefined {
  const folder = foldersOf(run, RULES).find(({ path, glob }) => !glob && isWithin(run.path, path, at))
  // An added folder may be the whole project, whose other files are not meant as rules.
  if (!folder || isWithin(run.path, folder.path, run.cwd)) return undefined
  if (slashRelative(run.path, folder.path, at).split('/').length > MAX_DEPTH + 1) {
    return notRead('too deep', `VS Code looks only ${MAX_DEPTH} folders deep in ${run.show(folder.path)}.`)
  }
  const kind = kindByName(run, at)
  if (kind === 'rule') return undefined
  if (kind)
    return notRead(
      'not a rule',
      `By its name, VS Code takes it for ${kind === 'agent' ? 'an' : 'a'} ${kind}, and not a rule.`,
    )
  const names = isClaudeRule(at) ? '`.md`, but not `README.md`' : '`.instructions.md`, in that letter case'
  return notRead('name not read', `In ${run.show(folder.path)}, the name of a rule must end in ${names}.`)
}

function outsideRoots(run: Run, at: string): Verdict | undefined {
  const match = IN_A_ROOT.exec(at)
  const base = match && (at.slice(0, match.index) || run.path.sep)
  if (!base || rootsOf(run).includes(base)) return undefined
  if (isWithin(run.path, run.cwd, base)) {
    const reason = 'It is in a subfolder of the open folder.'
    if (match[1]?.toLowerCase() !== 'agents.md') {
      return notRead('in a subfolder', `${reason} Of the guidance there, VS Code can list only \`AGENTS.md\`.`)
    }
    const off = ([NESTED, 'chat.useAgentsMdFile'] as const).find((key) => !isOn(run, key))
    const why = off ? whyOff(run, off) : 'The search for nested files does not go there.'
    return notRead('in a subfolder', `${reason} ${why}`)
  }
  if (base === run.home || !isWithin(run.path, base, run.cwd)) {
    const isElsewhere = base !== run.home && isWithin(run.path, run.place.project, base)
    return isElsewhere ? notRead('not on its way', 'It is outside the open folder.') : undefined
  }
  const why = rootsWithParents(run).includes(base)
    ? whyOff(run, PARENTS)
    : `Even ${code(PARENTS)} reaches only as far as the nearest \`.git\` folder below the home folder.`
  return notRead('above the open folder', `It is above the open folder. ${why}`)
}

function onlyLinked(run: Run, at: string): Verdict | undefined {
  const from = [...run.notes.values()].find(
    ({ file, role }) => file && role !== 'settings' && targetsOf(run, file).some(({ path }) => path === at),
  )?.file
  if (!from) return undefined
  const why =
    isOn(run, LINKS) || !kindByName(run, from.path)
      ? 'VS Code follows links only from `copilot-instructions.md` and from the rules that it attaches.'
      : whyOff(run, LINKS)
  return notRead('link not followed', `${run.show(from.path)} links to it. ${why}`)
}

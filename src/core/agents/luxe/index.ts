import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { NAMES } from './folders'
import { guidance, personalFiles } from './guidance'
import { OWN_SKILLS, personalSkillFolders, SHARED_SKILLS, skills } from './skills'

export const luxe: Agent = {
  id: 'luxe',
  name: 'Luxe',
  facts: {
    evidence: 'source',
    version: '0.1.4 (a0666d6)',
    method: 'Its own loading functions were built and called from a driver, on Linux. No request was captured.',
    walk: 'Luxe takes `AGENTS.md`, or else `CLAUDE.md`, from each folder from the nearest `.git`, `.jj` or `.hg` down to the working folder.',
    limits: '24,000 characters (code points) for each file, counted after filtering. There is no limit on the total.',
    changes:
      'Removes HTML comments and declarations, link definitions used as comments, and many invisible characters. A file that it cannot check is replaced by a notice.',
    onRead:
      'The files of the other folders between the top and the file that a tool call names, unless those folders are ignored. Shell commands attach nothing.',
    takesEffect:
      'In the next session: after `/new` or a resume. A branch switch, though, is announced with the next message.',
    subAgents: 'Not checked.',
    conflicts:
      'The model gets the texts in order, personal files first and the nearest last. That is advice: nothing is merged.',
    invokeSkill: 'The model calls the `skill` tool, which gives up to 40,000 characters, or you type `@[skill:NAME]`.',
  },
  names: { files: NAMES, skills: [SHARED_SKILLS, OWN_SKILLS] },
  keys: {
    skills: {
      reads: [],
      ignores: { 'disable-model-invocation': 'Keep the skill in a folder that it does not search.' },
    },
  },
  hallmarks: {
    folders: ['.luxe', '~/.luxe', '~/.config/luxe'],
    sharedFolders: ['.agents', '~/.agents'],
    files: ['LUXE.md'],
  },
  variables: {
    LUXE_CONFIG_DIR: 'Moves the personal folder.',
    XDG_CONFIG_HOME: 'Moves the personal folder, unless `LUXE_CONFIG_DIR` is set, and git’s personal ignore file.',
    APPDATA: 'On Windows, holds the personal folder if nothing else moves it.',
    LUXE_NESTED_INSTRUCTIONS: '`0` stops files being attached on read.',
  },
  pathVariables: { LUXE_CONFIG_DIR: 'one', XDG_CONFIG_HOME: 'one', APPDATA: 'one' },
  installed: { commands: ['luxe'], folders: ['.config/luxe', 'AppData/Roaming/luxe'] },
  personal(run) {
    const [shared, own] = personalFiles(run)
    return personalPlaces({ files: [shared, own], preferred: own, skills: personalSkillFolders(run) })
  },
  guidance,
  skills,
}
